package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.web.history.Departure;
import dev.queueautoscale.web.history.Savings;
import dev.queueautoscale.web.history.Snapshot;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What the page polls. Its size does not depend on the number of workloads. */
public record Overview(
    String clusterId,
    Instant generatedAt,
    long ageSeconds,
    Optional<String> staleBecause,
    Tally tally,
    Listing listing,
    int totalWorkers,
    int requiredWorkers,
    int totalWorkerCapacity,
    boolean takingTurns,
    ScaleSignal scaleSignal,
    Savings savings,
    List<Host> managers,
    List<Departure> departures) {
  static Overview of(Snapshot snapshot, String filter, int page) {
    ClusterSummary summary = snapshot.summary();
    return new Overview(
        summary.clusterId(),
        summary.generatedAt(),
        snapshot.age().toSeconds(),
        snapshot.staleBecause(),
        Tally.of(summary.workloads()),
        Listing.of(summary.workloads(), filter, page),
        summary.totalWorkers(),
        summary.requiredWorkers(),
        summary.totalWorkerCapacity(),
        summary.takingTurns(),
        summary.scaleSignal(),
        snapshot.savings(),
        summary.managers().stream().map(Host::of).toList(),
        snapshot.departures());
  }
}
