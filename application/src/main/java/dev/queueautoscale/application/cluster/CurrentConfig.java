package dev.queueautoscale.application.cluster;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.cluster.Heartbeat.Capabilities;
import dev.queueautoscale.application.workload.RunnableWorkloads;
import jakarta.inject.Singleton;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The config in force. The loop's classes live as long as the process and ask for it on each tick,
 * so a reload only swaps this value, and nothing that they have learned is lost.
 */
@Singleton
public final class CurrentConfig {
  private @Nullable ManagerConfig config;
  private @Nullable Capabilities capabilities;

  /** Called before the first tick, and then only between ticks, on the loop's thread. */
  public void set(ManagerConfig next) {
    config = next;
    RunnableWorkloads runnable = next.catalog().runnable();
    capabilities = new Capabilities(runnable.digest(), Optional.of(runnable));
  }

  public ManagerConfig get() {
    return requireNonNull(config);
  }

  public Capabilities capabilities() {
    return requireNonNull(capabilities);
  }
}
