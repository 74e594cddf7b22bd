package dev.queueautoscale.application.summary;

import dev.queueautoscale.domain.signal.ScaleSignal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * The whole cluster at one moment, as its leader saw it. In JSON, these names are in snake case.
 *
 * @param requiredWorkers the workloads' demand, before capacity caps it
 * @param utilizationPercent required workers over capacity
 * @param takingTurns whether some minimum, or some workload with jobs, has to wait for room
 * @param departures the managers that have lately left or been lost, with workers or without
 * @param scalingDecisions the latest changes of target, oldest first
 */
public record ClusterSummary(
    String clusterId,
    Instant generatedAt,
    long generatedAtUnixMs,
    String leaderId,
    Instant leaderRenewedAt,
    long leaderLeaseTtlSeconds,
    Instant leaderExpiresAt,
    int managerCount,
    int totalWorkers,
    int requiredWorkers,
    int totalWorkerCapacity,
    double utilizationPercent,
    boolean takingTurns,
    ScaleSignal scaleSignal,
    List<ManagerSummary> managers,
    List<LostManager> lostManagers,
    List<Departure> departures,
    List<WorkloadSummary> workloads,
    List<ScalingChange> scalingDecisions) {
  public Optional<WorkloadSummary> workload(String name) {
    return workloads.stream().filter(each -> each.name().equals(name)).findFirst();
  }

  /** The workload whose workers take a queue's jobs. */
  public Optional<WorkloadSummary> serving(String queue) {
    return workloads.stream().filter(each -> each.memberQueues().contains(queue)).findFirst();
  }
}
