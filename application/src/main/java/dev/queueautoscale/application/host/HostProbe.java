package dev.queueautoscale.application.host;

import dev.queueautoscale.domain.capacity.HostLoad;
import java.util.Optional;

/** Measures the host that this manager runs on. */
public interface HostProbe {
  /**
   * The load, or nothing if it can't be read. CPU is the mean since the previous call, without the
   * manager's own, which has its reserve.
   */
  Optional<HostLoad> read();
}
