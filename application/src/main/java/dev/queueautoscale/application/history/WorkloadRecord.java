package dev.queueautoscale.application.history;

import dev.queueautoscale.domain.count.Counts;
import dev.queueautoscale.domain.count.Figure;
import dev.queueautoscale.domain.count.Figure.Precision;
import dev.queueautoscale.domain.count.JobFigures;
import dev.queueautoscale.domain.count.Verdict;
import dev.queueautoscale.domain.count.Waits;
import java.time.Instant;
import java.util.List;
import java.util.OptionalDouble;

/**
 * How a workload, or a member of a group, did over a window. Its figures are of the observed time.
 *
 * @param overdueJobs about how many were still waiting at the end, and late already
 * @param workerHoursSaved against {@code workers.max}, while it was neither late nor short of room
 */
public record WorkloadRecord(
    String name,
    Instant from,
    Instant to,
    double slaTargetSeconds,
    int slaPercentile,
    Verdict verdict,
    JobFigures figures,
    WaitFigures waits,
    long overdueJobs,
    long observedSeconds,
    long unobservedSeconds,
    double workerHours,
    double workerHoursSaved,
    List<WorkloadRecord> members) {
  /**
   * Waits, in seconds.
   *
   * @param longest of any job that was seen waiting, picked up or not
   */
  public record WaitFigures(Figure median, Figure atPercentile, Figure longest) {}

  static WorkloadRecord of(
      Subject subject, HistoryStore.Totals totals, List<WorkloadRecord> members) {
    Slice slice = totals.slices().getOrDefault(subject, Slice.NONE);
    HistoryStore.Profile profile = totals.profile(subject);
    Window window = totals.window();
    long windowMs = window.length().toMillis();
    long clusterMs = totals.slices().getOrDefault(Subject.CLUSTER, Slice.NONE).recordedMs();
    long unobservedMs = Math.min(windowMs, slice.unobservedMs(windowMs, clusterMs));
    long overdue = Math.max(0, slice.levels().overdue());
    Counts counts = slice.counts();
    long unobservedSeconds = Math.round((double) unobservedMs / 1000);
    return new WorkloadRecord(
        subject.member() ? subject.queue() : subject.workload(),
        window.from(),
        window.to(),
        profile.slaTargetSeconds(),
        profile.slaPercentile(),
        Verdict.of(counts, overdue, unobservedMs, profile.slaPercentile()),
        JobFigures.of(counts, unobservedMs),
        waits(slice, profile.slaPercentile()),
        overdue,
        Math.round((double) windowMs / 1000) - unobservedSeconds,
        unobservedSeconds,
        hours(slice.usage().workerMs()),
        hours(slice.usage().savedWorkerMs()),
        members);
  }

  private static WaitFigures waits(Slice slice, int percentile) {
    Waits waits = slice.counts().pickups().waits();
    boolean inferred = slice.counts().coverage().inferred();
    long longestMs = slice.levels().oldestAgeMs();
    return new WaitFigures(
        within(waits.within(50), inferred),
        within(waits.within(percentile), inferred),
        longestMs == Levels.UNKNOWN
            ? Figure.UNKNOWN
            : Figure.of(Math.floor((double) longestMs / 100) / 10, Precision.AT_LEAST)
                .unlessVoid());
  }

  private static Figure within(OptionalDouble bound, boolean inferred) {
    if (bound.isEmpty()) {
      return Figure.UNKNOWN;
    }
    return Double.isInfinite(bound.getAsDouble())
        ? Figure.of(Waits.BOUNDS.get(Waits.BOUNDS.size() - 1), Precision.AT_LEAST)
        : Figure.of(bound.getAsDouble(), inferred ? Precision.ESTIMATE : Precision.AT_MOST);
  }

  private static double hours(long ms) {
    return (double) Math.round((double) ms / 3600) / 1000;
  }
}
