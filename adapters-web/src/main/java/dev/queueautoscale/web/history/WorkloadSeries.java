package dev.queueautoscale.web.history;

import dev.queueautoscale.application.summary.ScalingChange;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.web.history.SummarySampler.WorkloadHistory;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** All that is remembered of one workload. */
final class WorkloadSeries {
  static final int DECISIONS_KEPT = 20;

  private final Map<ChartRange, Series> series = new EnumMap<>(ChartRange.class);
  private final Deque<ScalingChange> decisions = new ArrayDeque<>(0);
  private Savings savings;

  WorkloadSeries(Instant start, Savings savings) {
    this.savings = savings;
    for (ChartRange range : ChartRange.values()) {
      series.put(range, new Series(range, start));
    }
  }

  /** The sample stands for the {@code covered} time before it, which is zero after a break. */
  void add(WorkloadSummary workload, Instant at, Duration covered) {
    series.values().forEach(each -> each.add(workload, at, !covered.isZero()));
    savings = savings.plus(workload, covered);
  }

  void add(ScalingChange change) {
    if (decisions.size() == DECISIONS_KEPT) {
      decisions.removeLast();
    }
    decisions.addFirst(change);
  }

  WorkloadHistory read(WorkloadSummary workload, ChartRange range, Duration shift) {
    return new WorkloadHistory(
        workload,
        Objects.requireNonNull(series.get(range)).curves(shift),
        List.copyOf(decisions),
        savings);
  }
}
