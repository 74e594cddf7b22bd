package dev.queueautoscale.sim.trial;

import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.count.Counts;
import dev.queueautoscale.domain.count.Figure;
import dev.queueautoscale.domain.count.JobFigures;
import dev.queueautoscale.domain.count.RunningTotal;
import dev.queueautoscale.domain.count.Verdict;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sim.world.View;
import java.time.Instant;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/** One workload in a trial. The time in which it can't be read counts for neither side. */
final class WorkloadTrial {
  /** In so much of the time jobs may pass unseen, before the need counts as understated. */
  private static final double NOTABLY_HIDDEN = 0.1;

  private final Workload workload;
  private final Supervisor supervisor;
  private final Course course = new Course();
  private final List<Course> courses;
  private final Shadows shadows;
  private final DoubleSummaryStatistics memoryMb = new DoubleSummaryStatistics();
  private final BusyTime busy = new BusyTime();
  private Outcome.Workers theirs = Outcome.Workers.NONE;
  private Counts counts = Counts.NONE;
  private Optional<RunningTotal> mark = Optional.empty();
  private final boolean counted;
  private long seconds;
  private long blindSeconds;
  private long played;
  private long overdue;

  /** It adds its own course to that of {@code all} workloads. */
  WorkloadTrial(Workload workload, Supervisor supervisor, Course all) {
    this.workload = workload;
    this.supervisor = supervisor;
    this.counted =
        supervisor.counted(workload.name())
            || workload.fleet().filter(fleet -> fleet.platform().isPresent()).isPresent();
    this.courses = counted ? List.of(course, all) : List.of(course);
    this.shadows =
        new Shadows(
            workload.settings(),
            (span, alive) -> courses.forEach(each -> each.ours().add(span, alive)));
  }

  void see(WorkloadSummary now, Span span, Instant at) {
    if (now.pending().isEmpty() || now.counts().isEmpty()) {
      blindSeconds += span.seconds();
      return;
    }
    RunningTotal total = now.counts().get();
    Counts more = mark.map(total::beyond).orElse(total.totals());
    counts = counts.plus(more);
    mark = Optional.of(total);
    overdue = now.overdueJobs().orElse(0L);
    seconds += span.seconds();

    int alive = counted ? now.currentWorkers() + now.drainingWorkers() : 0;
    theirs = theirs.plus(alive, span.seconds());
    supervisor.workerMemoryMb(workload.name()).ifPresent(memoryMb);

    // Jobs that were waiting when the trial began are work for both sides.
    long jobs = Math.max(0, counts.pickups().jobs() + now.pending().get() - played);
    played += jobs;
    for (Course each : courses) {
      each.theirs().add(span, alive);
      each.arrivals().add(span, (double) jobs / span.seconds());
    }
    now.inFlight()
        .ifPresent(
            inFlight ->
                busy.see(inFlight, span.seconds(), more.pickups().jobs(), counts.pickups().jobs()));
    learnJobTime(now);
    shadows.add(span, at, jobs);
  }

  private void learnJobTime(WorkloadSummary now) {
    View view = now.inFlight().isPresent() ? View.COUNTERS : View.LIST;
    Optional<Explanation.Inputs> sizing = now.explanation().inputs();
    if (busy.perJob().isPresent()) {
      shadows.learn(busy.perJob().get(), true, view);
    } else if (sizing.isPresent()) {
      shadows.learn(
          Seconds.duration(sizing.get().jobSeconds()), sizing.get().jobSecondsMeasured(), view);
    }
  }

  WorkloadResult finish() {
    Shadows.Outcomes ours = shadows.finish();
    JobFigures figures = JobFigures.of(counts, 0);
    Verdict verdict =
        Verdict.of(counts, overdue, 1000 * blindSeconds, workload.settings().sla().percentile());
    boolean hidden =
        busy.perJob().isEmpty()
            && (double) counts.coverage().partialMs()
                > NOTABLY_HIDDEN * (double) counts.coverage().observedMs();
    return new WorkloadResult(
        workload.name(),
        workload.settings().sla().percentile(),
        seconds,
        figures.jobs().unlessVoid(),
        counted,
        new Outcome(
            workload.settings().sla().target(), theirs, onTime(figures.onTimePercent()), verdict),
        ours,
        memoryMb.getCount() == 0
            ? OptionalDouble.empty()
            : OptionalDouble.of(memoryMb.getAverage()),
        new WorkloadResult.Doubts(hidden, shadows.guessed(), shadows.overflowed(), blindSeconds),
        course);
  }

  /** Jobs that are still waiting, and late already, count against both sides. */
  private Figure onTime(Figure ofThosePickedUp) {
    if (overdue == 0) {
      return ofThosePickedUp;
    }
    double jobs = (double) counts.pickups().jobs();
    return Figure.of(
        ofThosePickedUp.value().orElse(0.0) * jobs / (jobs + (double) overdue),
        ofThosePickedUp.precision() == Figure.Precision.AT_LEAST
            ? Figure.Precision.AT_LEAST
            : Figure.Precision.ESTIMATE);
  }
}
