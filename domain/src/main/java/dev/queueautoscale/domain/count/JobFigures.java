package dev.queueautoscale.domain.count;

import dev.queueautoscale.domain.count.Figure.Precision;

/**
 * What can be said of a stretch of time from its counts.
 *
 * @param jobs those that were picked up
 */
public record JobFigures(
    Figure jobs,
    Figure lateJobs,
    Figure onTimePercent,
    Figure arrivals,
    Figure doneJobs,
    Figure failedJobs) {
  /** How far the fewest and the most late jobs may lie from the likeliest number. */
  private static final double EXACT_WITHIN = 0.02;

  private static final double ESTIMATE_WITHIN = 0.1;

  public static JobFigures of(Counts counts, long unobservedMs) {
    Coverage coverage = counts.coverage();
    Pickups pickups = counts.pickups();
    if (coverage.observedMs() == 0 && pickups.jobs() == 0) {
      Figure none = Figure.UNKNOWN;
      return new JobFigures(none, none, none, none, none, none);
    }
    Precision seen = coverage.pickups(unobservedMs);
    Figure late = late(pickups, coverage);
    return new JobFigures(
        Figure.of((double) pickups.jobs(), seen),
        late,
        onTime(pickups, seen, late.precision(), coverage.matters(unobservedMs)),
        Figure.of((double) counts.arrived(), seen),
        Figure.of((double) counts.done(), coverage.successes(unobservedMs)),
        Figure.of((double) counts.failed(), coverage.failures(unobservedMs)));
  }

  /** A late job has waited long enough to be seen, so jobs that pass unseen don't matter here. */
  private static Figure late(Pickups pickups, Coverage coverage) {
    double late = (double) pickups.late();
    double doubt =
        Math.max((double) pickups.possiblyLate() - late, late - (double) pickups.surelyLate());
    if (doubt <= EXACT_WITHIN * late && (late == 0 || coverage.inferredMs() == 0)) {
      return Figure.of(late, Precision.EXACT);
    }
    return doubt <= ESTIMATE_WITHIN * late
        ? Figure.of(late, Precision.ESTIMATE)
        : Figure.of((double) pickups.possiblyLate(), Precision.AT_MOST);
  }

  private static Figure onTime(Pickups pickups, Precision jobs, Precision late, boolean gaps) {
    if (pickups.jobs() == 0) {
      return Figure.UNKNOWN;
    }
    if (pickups.possiblyLate() == 0) {
      return Figure.of(100, gaps ? Precision.ESTIMATE : Precision.EXACT);
    }
    if (jobs == Precision.AT_LEAST || late == Precision.AT_MOST) {
      return Figure.of(percentBut(pickups.possiblyLate(), pickups), Precision.AT_LEAST);
    }
    return Figure.of(
        percentBut(pickups.late(), pickups), jobs == Precision.EXACT ? late : Precision.ESTIMATE);
  }

  private static double percentBut(long late, Pickups pickups) {
    return 100.0 * (double) Math.max(0, pickups.jobs() - late) / (double) pickups.jobs();
  }
}
