package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.Departure;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.signal.ScaleSignal;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the page polls. Its size does not depend on the number of workloads or workers.
 *
 * @param onlyWorkload the name of the one workload, if there is just one
 */
public record Overview(
    String clusterId,
    boolean dryRun,
    Instant generatedAt,
    long ageSeconds,
    long patienceSeconds,
    Optional<String> staleBecause,
    TroubleCounts tally,
    Listing listing,
    Optional<String> onlyWorkload,
    int totalWorkers,
    int requiredWorkers,
    int totalWorkerCapacity,
    boolean takingTurns,
    ScaleSignal scaleSignal,
    List<ManagerRow> managers,
    List<Departure> departures) {
  static Overview of(SummarySampler.Latest latest, Listing listing, boolean dryRun) {
    ClusterSummary summary = latest.summary();
    List<WorkloadSummary> workloads = summary.workloads();
    return new Overview(
        summary.clusterId(),
        dryRun,
        summary.generatedAt(),
        latest.age().toSeconds(),
        latest.patience().toSeconds(),
        latest.staleBecause(),
        TroubleCounts.of(workloads),
        listing,
        workloads.size() == 1 ? Optional.of(workloads.get(0).name()) : Optional.empty(),
        summary.totalWorkers(),
        summary.requiredWorkers(),
        summary.totalWorkerCapacity(),
        summary.takingTurns(),
        summary.scaleSignal(),
        summary.managers().stream().map(ManagerRow::of).toList(),
        summary.departures());
  }
}
