package dev.queueautoscale.application.history;

import dev.queueautoscale.application.history.HistoryStore.Profile;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.application.summary.MemberSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.count.Counts;
import dev.queueautoscale.domain.count.RunningTotal;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Turns each summary into what it adds to the ones before. */
final class Slicer {
  /** Counting that began this shortly before the record did is taken in whole. */
  private static final Duration JUST_BEGUN = Sampling.LONGEST_PERIOD.multipliedBy(2);

  /** Workers outlive a manager by about this long. */
  private static final long WORKERS_LAST_MS = 30_000;

  private Map<Subject, Profile> profiles;

  Slicer(Map<Subject, Profile> profiles) {
    this.profiles = profiles;
  }

  /** Of the subjects in the last summary. */
  Map<Subject, Profile> profiles() {
    return profiles;
  }

  /** The {@code previous} summary's time is absent after a break. */
  Map<Subject, Slice> next(ClusterSummary summary, Optional<Instant> previous) {
    Instant from = previous.orElse(summary.generatedAt());
    long ms = Duration.between(from, summary.generatedAt()).toMillis();
    Step step = new Step(previous.isPresent() ? profiles : Map.of(), from, ms);
    Counts counts = null;
    Usage usage = Usage.NONE;
    long overdue = 0;
    for (WorkloadSummary workload : summary.workloads()) {
      Slice slice = step.add(workload);
      counts = counts == null ? slice.counts() : counts.beside(slice.counts());
      usage = usage.plus(slice.usage());
      overdue += workload.overdueJobs().orElse(0L);
    }
    long unknown = Levels.UNKNOWN;
    Levels levels = new Levels(unknown, unknown, summary.totalWorkers(), unknown, overdue);
    step.slices.put(
        Subject.CLUSTER, new Slice(ms, counts == null ? Counts.NONE : counts, levels, usage));
    step.after.put(Subject.CLUSTER, new Profile(0, 0, Optional.empty()));
    profiles = step.after;
    return step.slices;
  }

  private static final class Step {
    private final Map<Subject, Profile> before;
    private final Instant from;
    private final long ms;
    private final Map<Subject, Profile> after = new HashMap<>();
    private final Map<Subject, Slice> slices = new HashMap<>();

    Step(Map<Subject, Profile> before, Instant from, long ms) {
      this.before = before;
      this.from = from;
      this.ms = ms;
    }

    Slice add(WorkloadSummary workload) {
      for (MemberSummary member : workload.members()) {
        Subject subject = new Subject(workload.name(), member.queue());
        Levels levels =
            new Levels(
                millis(member.oldestJobAge()),
                member.pending().orElse(Levels.UNKNOWN),
                Levels.UNKNOWN,
                Levels.UNKNOWN,
                member.overdueJobs().orElse(Levels.UNKNOWN));
        Counts gained = gained(subject, Optional.of(member.counts()), workload);
        slices.put(subject, new Slice(ms, gained, levels, Usage.NONE));
      }
      Subject subject = Subject.of(workload.name());
      Counts gained = gained(subject, workload.counts(), workload);
      Levels levels =
          new Levels(
              millis(workload.oldestJobAge()),
              workload.pending().orElse(Levels.UNKNOWN),
              workload.sizeUnknown() ? Levels.UNKNOWN : workload.currentWorkers(),
              workload.sizeUnknown() ? Levels.UNKNOWN : workload.targetWorkers(),
              workload.overdueJobs().orElse(Levels.UNKNOWN));
      long knownMs = ms <= WORKERS_LAST_MS ? ms : Math.min(ms, gained.coverage().observedMs());
      Slice slice = new Slice(ms, gained, levels, usage(workload, knownMs));
      slices.put(subject, slice);
      return slice;
    }

    private Counts gained(Subject subject, Optional<RunningTotal> now, WorkloadSummary workload) {
      Optional<RunningTotal> mark = Optional.ofNullable(before.get(subject)).flatMap(Profile::mark);
      Counts gained = Counts.NONE;
      if (now.isPresent()) {
        RunningTotal total = now.get();
        RunningTotal base =
            mark.filter(known -> known.since().equals(total.since()))
                .orElse(
                    total.since().isBefore(from.minus(JUST_BEGUN))
                        ? total
                        : RunningTotal.from(total.since()));
        gained = total.beyond(base);
        mark = Optional.of(base.raisedTo(total));
      }
      after.put(subject, new Profile(workload.slaTargetSeconds(), workload.slaPercentile(), mark));
      return gained;
    }
  }

  private static Usage usage(WorkloadSummary workload, long ms) {
    int alive = workload.currentWorkers() + workload.drainingWorkers();
    // A pool that is small because it can't be larger saves nothing.
    boolean lacking =
        workload.slaState().troubled()
            || workload.targetWorkers() < workload.demand()
            || !workload.crashingOn().isEmpty()
            || workload.unserved().isPresent()
            || workload.sizeUnknown();
    Optional<Double> forecast =
        workload.explanation().inputs().flatMap(Explanation.Inputs::forecastRate);
    return new Usage(
        alive * ms,
        lacking ? 0 : Math.max(0, workload.workerMax() - alive) * ms,
        Math.round(forecast.orElse(0.0) * (double) ms),
        forecast.isPresent() ? ms : 0);
  }

  private static long millis(Optional<Double> seconds) {
    return seconds.map(known -> Math.round(1000 * known)).orElse(Levels.UNKNOWN);
  }
}
