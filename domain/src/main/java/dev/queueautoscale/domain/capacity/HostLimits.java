package dev.queueautoscale.domain.capacity;

import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;
import java.util.OptionalInt;

/**
 * How much of a host its workers may fill.
 *
 * @param maxCpuPercent above 100 overbooks the CPU
 * @param reserveCpuCores kept for the manager and the system
 */
public record HostLimits(
    double maxCpuPercent, double maxMemoryPercent, double reserveCpuCores, OptionalInt maxWorkers) {
  public static final Bounds MAX_CPU = Bounds.between("max_cpu_percent", 1, 1000);
  public static final Bounds MAX_MEMORY = Bounds.between("max_memory_percent", 1, 100);
  public static final Bounds RESERVE_CPU = Bounds.atLeast("reserve_cpu_cores", 0);
  public static final Bounds MAX_WORKERS = Bounds.between("max_workers", 1, WorkerSettings.MOST);

  public static final HostLimits DEFAULT = new HostLimits(85, 85, 0.2, OptionalInt.empty());

  public HostLimits {
    new Rules()
        .check(MAX_CPU, maxCpuPercent)
        .check(MAX_MEMORY, maxMemoryPercent)
        .check(RESERVE_CPU, reserveCpuCores)
        .check(MAX_WORKERS, maxWorkers.orElse(1))
        .enforce();
  }

  public double usableCores(double cores) {
    return Math.max(0, cores * maxCpuPercent / 100 - reserveCpuCores);
  }
}
