package dev.queueautoscale.application.host;

import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import java.util.Optional;

/** Measures the host that this manager runs on. */
public interface HostProbe {
  /**
   * The load, or nothing if it can't be read. CPU is the mean since the previous call, without the
   * manager's own, which has its reserve.
   */
  Optional<HostLoad> read();

  /** A host with room for any number of workers, for the demo and simulations. */
  static HostProbe unlimited() {
    Optional<HostLoad> endless = Optional.of(new HostLoad(new Resources(1e6, 1e9), Resources.NONE));
    return () -> endless;
  }
}
