package dev.queueautoscale.domain.capacity;

import dev.queueautoscale.domain.settings.WorkerSettings;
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
  public static final HostLimits DEFAULT = new HostLimits(85, 85, 0.2, OptionalInt.empty());

  public HostLimits {
    new Rules()
        .between(maxCpuPercent, 1, 1000, "max_cpu_percent")
        .between(maxMemoryPercent, 1, 100, "max_memory_percent")
        .require(reserveCpuCores >= 0, "reserve_cpu_cores", "must be 0 or more")
        .between(maxWorkers.orElse(1), 1, WorkerSettings.MOST, "max_workers")
        .enforce();
  }

  public double usableCores(double cores) {
    return Math.max(0, cores * maxCpuPercent / 100 - reserveCpuCores);
  }
}
