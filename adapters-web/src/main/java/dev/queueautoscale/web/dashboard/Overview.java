package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.Departure;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.web.history.Savings;
import dev.queueautoscale.web.history.SummarySampler.LatestSummary;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What the page polls. Its size does not depend on the number of workloads. */
public record Overview(
    String clusterId,
    Instant generatedAt,
    long ageSeconds,
    Optional<String> staleBecause,
    TroubleCounts tally,
    Listing listing,
    int totalWorkers,
    int requiredWorkers,
    int totalWorkerCapacity,
    boolean takingTurns,
    ScaleSignal scaleSignal,
    Savings savings,
    List<ManagerRow> managers,
    List<Departure> departures) {
  static Overview of(LatestSummary snapshot, String filter, int page) {
    ClusterSummary summary = snapshot.summary();
    return new Overview(
        summary.clusterId(),
        summary.generatedAt(),
        snapshot.age().toSeconds(),
        snapshot.staleBecause(),
        TroubleCounts.of(summary.workloads()),
        Listing.of(summary.workloads(), filter, page),
        summary.totalWorkers(),
        summary.requiredWorkers(),
        summary.totalWorkerCapacity(),
        summary.takingTurns(),
        summary.scaleSignal(),
        snapshot.savings(),
        summary.managers().stream().map(ManagerRow::of).toList(),
        summary.departures());
  }
}
