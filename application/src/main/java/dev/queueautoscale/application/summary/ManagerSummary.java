package dev.queueautoscale.application.summary;

import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.domain.capacity.HostCapacity;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * One manager in the summary. Figures that its host could not measure are absent.
 *
 * @param maxWorkers the host's capacity
 * @param configDiffers whether its settings differ from the leader's
 * @param unsizedWorkloads those of its config that the leader's lacks, and that it therefore holds
 */
public record ManagerSummary(
    String managerId,
    String host,
    List<String> labels,
    boolean isLeader,
    boolean leaving,
    Instant lastSeenAt,
    int totalWorkers,
    int drainingWorkers,
    int maxWorkers,
    int availableWorkerCapacity,
    HostCapacity.Limiter capacityLimiter,
    Optional<Double> cpuPercent,
    Optional<Double> cpuCores,
    Optional<Double> cpuUsableCores,
    Optional<Double> memoryPercent,
    Optional<Double> memoryTotalMb,
    Optional<Double> memoryUsedMb,
    String packageVersion,
    String configFingerprint,
    boolean configDiffers,
    List<String> unsizedWorkloads,
    Map<String, Integer> queueWorkers,
    Map<String, Integer> groupWorkers,
    Restart restart,
    List<WorkerReport> workers) {
  /** The latest restart that it has heard of, and the workloads that are not through with it. */
  public record Restart(String id, List<String> rolling, List<String> halted) {}
}
