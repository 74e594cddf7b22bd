package dev.queueautoscale.web.history;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ScalingChange;
import dev.queueautoscale.application.summary.WorkloadSummary;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The latest summary, and the past of the workloads that are in it. */
final class ClusterHistory {
  private ClusterSummary latest;
  private Map<String, WorkloadSeries> tracks = Map.of();
  private Savings savings;

  /**
   * How far the summaries' clock has been set back in all. Tracks are kept on a time that is ahead
   * by this much, so that the past keeps its age and nothing is written over.
   */
  private Duration setBack = Duration.ZERO;

  ClusterHistory(ClusterSummary first) {
    latest = first;
    savings = Savings.none(first.generatedAt());
    sample(Duration.ZERO);
    remember(Set.of());
  }

  /** A summary that is more than {@code longestStep} after the last one leaves a gap. */
  void add(ClusterSummary summary, Duration longestStep) {
    Duration step = Duration.between(latest.generatedAt(), summary.generatedAt());
    Set<ScalingChange> known = Set.copyOf(latest.scalingDecisions());
    if (step.isNegative()) {
      setBack = setBack.minus(step);
    }
    latest = summary;
    sample(step.isNegative() || step.compareTo(longestStep) > 0 ? Duration.ZERO : step);
    remember(known);
  }

  private void sample(Duration covered) {
    Instant at = latest.generatedAt().plus(setBack);
    Map<String, WorkloadSeries> present = new HashMap<>();
    for (WorkloadSummary workload : latest.workloads()) {
      WorkloadSeries track = tracks.get(workload.name());
      if (track == null) {
        track = new WorkloadSeries(at, Savings.none(latest.generatedAt()));
      }
      track.add(workload, at, covered);
      savings = savings.plus(workload, covered);
      present.put(workload.name(), track);
    }
    tracks = present;
  }

  private void remember(Set<ScalingChange> known) {
    for (ScalingChange change : latest.scalingDecisions()) {
      WorkloadSeries track = tracks.get(change.name());
      if (track != null && !known.contains(change)) {
        track.add(change);
      }
    }
  }

  ClusterSummary latest() {
    return latest;
  }

  Savings savings() {
    return savings;
  }

  Optional<WorkloadHistory> workload(String name, ChartRange span) {
    return latest.workloads().stream()
        .filter(workload -> workload.name().equals(name))
        .findFirst()
        .flatMap(
            workload ->
                Optional.ofNullable(tracks.get(name))
                    .map(track -> track.read(workload, span, setBack)));
  }
}
