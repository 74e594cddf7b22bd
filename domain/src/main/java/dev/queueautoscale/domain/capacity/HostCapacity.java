package dev.queueautoscale.domain.capacity;

import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.validation.Bounds;
import java.util.Optional;
import java.util.Set;

/**
 * How many live workers a host can hold.
 *
 * @param workers those it runs, plus the smaller of what its free CPU and free memory allow
 * @param ignoringCpu the same without the CPU: a busy CPU slows a worker, but full memory kills
 * @param light the workloads whose workers here need next to no CPU, so a busy one is no bar
 */
public record HostCapacity(int workers, int ignoringCpu, Limiter limiter, Set<String> light) {
  /** What sets the capacity. */
  public enum Limiter {
    CPU,
    MEMORY,
    MAX_WORKERS,
    UNKNOWN;

    /** The config's key that would give more. */
    public Optional<String> key() {
      Optional<Bounds> bounds =
          switch (this) {
            case CPU -> Optional.of(HostLimits.MAX_CPU);
            case MEMORY -> Optional.of(HostLimits.MAX_MEMORY);
            case MAX_WORKERS -> Optional.of(HostLimits.MAX_WORKERS);
            case UNKNOWN -> Optional.empty();
          };
      return bounds.map(each -> "limits." + each.key());
    }
  }

  public HostCapacity(int workers, int ignoringCpu, Limiter limiter) {
    this(workers, ignoringCpu, limiter, Set.of());
  }

  /**
   * A host with {@code live} workers under {@code load}, where one more would cost {@code cost}.
   */
  public static HostCapacity of(HostLimits limits, HostLoad load, int live, Resources cost) {
    Resources allowed =
        new Resources(
            limits.usableCores(load.total().cores()),
            load.total().memoryMb() * limits.maxMemoryPercent() / 100);
    Resources free = allowed.beyond(load.used());
    int byCpu = live + fit(free.cores(), cost.cores());
    // A host with no worker would never learn that one costs less than the guess.
    int byMemory = Math.max(1, live + fit(free.memoryMb(), cost.memoryMb()));
    int configured = limits.maxWorkers().orElse(Integer.MAX_VALUE);
    int ignoringCpu = Math.min(byMemory, configured);
    if (byCpu < ignoringCpu) {
      return new HostCapacity(Math.max(1, byCpu), ignoringCpu, Limiter.CPU);
    }
    return new HostCapacity(
        ignoringCpu, ignoringCpu, configured <= byMemory ? Limiter.MAX_WORKERS : Limiter.MEMORY);
  }

  /** This capacity, where a busy CPU takes away none of {@code held} places. */
  public HostCapacity keeping(int held) {
    return new HostCapacity(
        Math.max(workers, Math.min(held, ignoringCpu)), ignoringCpu, limiter, light);
  }

  public HostCapacity sparing(Set<String> workloads) {
    return new HostCapacity(workers, ignoringCpu, limiter, workloads);
  }

  /** A host that can't be measured keeps the workers it is meant to have, and takes no more. */
  public static HostCapacity unmeasured(HostLimits limits, int workers) {
    int held = Math.min(Math.max(1, workers), limits.maxWorkers().orElse(Integer.MAX_VALUE));
    return new HostCapacity(held, held, Limiter.UNKNOWN);
  }

  private static int fit(double free, double each) {
    return (int) Math.min(WorkerSettings.MOST, Math.floor(free / each + 1e-9));
  }
}
