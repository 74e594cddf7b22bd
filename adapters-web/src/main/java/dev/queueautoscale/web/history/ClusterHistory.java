package dev.queueautoscale.web.history;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ScalingChange;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.web.history.SummarySampler.WorkloadHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The latest summary, and the past of the workloads that are in it. */
final class ClusterHistory {
  private ClusterSummary latest;
  private Map<String, WorkloadSeries> byWorkload = Map.of();
  private Savings savings;

  /**
   * How far the summaries' clock has been set back in all. Series are kept on a time that is ahead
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
      WorkloadSeries series = byWorkload.get(workload.name());
      if (series == null) {
        series = new WorkloadSeries(at, Savings.none(latest.generatedAt()));
      }
      series.add(workload, at, covered);
      savings = savings.plus(workload, covered);
      present.put(workload.name(), series);
    }
    byWorkload = present;
  }

  private void remember(Set<ScalingChange> known) {
    for (ScalingChange change : latest.scalingDecisions()) {
      WorkloadSeries series = byWorkload.get(change.name());
      if (series != null && !known.contains(change)) {
        series.add(change);
      }
    }
  }

  ClusterSummary latest() {
    return latest;
  }

  Savings savings() {
    return savings;
  }

  Optional<WorkloadHistory> workload(String name, ChartRange range) {
    return latest
        .workload(name)
        .map(workload -> requireNonNull(byWorkload.get(name)).read(workload, range, setBack));
  }
}
