package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.domain.capacity.HostCapacity;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A manager, without the parts of its summary that grow with the number of workloads.
 *
 * @param restartRolling how many workloads are still replacing their workers
 */
public record ManagerRow(
    String managerId,
    String host,
    boolean isLeader,
    boolean leaving,
    Instant lastSeenAt,
    int totalWorkers,
    int drainingWorkers,
    int maxWorkers,
    HostCapacity.Limiter capacityLimiter,
    Optional<Double> cpuPercent,
    Optional<Double> memoryPercent,
    boolean configDiffers,
    int restartRolling,
    List<String> restartHalted) {
  static ManagerRow of(ManagerSummary manager) {
    return new ManagerRow(
        manager.managerId(),
        manager.host(),
        manager.isLeader(),
        manager.leaving(),
        manager.lastSeenAt(),
        manager.totalWorkers(),
        manager.drainingWorkers(),
        manager.maxWorkers(),
        manager.capacityLimiter(),
        manager.cpuPercent(),
        manager.memoryPercent(),
        manager.configDiffers(),
        manager.restart().rolling().size(),
        manager.restart().halted());
  }
}
