package dev.queueautoscale.domain.count;

/** Whether an SLA was kept over a stretch of time. */
public enum Verdict {
  MISSED,
  /** Too many of the jobs that were seen may have been late, but not all jobs were seen. */
  UNPROVEN,
  /** Nobody watched for more of the time than the percentile leaves to spare. */
  MET_WHILE_OBSERVED,
  MET,
  NO_JOBS;

  /** The {@code overdue} jobs were still waiting at the end, and late already. */
  public static Verdict of(Counts counts, long overdue, long unobservedMs, int percentile) {
    Coverage coverage = counts.coverage();
    Pickups pickups = counts.pickups();
    long jobs = pickups.jobs() + overdue;
    boolean allSeen = coverage.pickups(unobservedMs) != Figure.Precision.AT_LEAST;
    if (jobs == 0 && (allSeen || coverage.observedMs() == 0)) {
      return allSeen ? NO_JOBS : UNPROVEN;
    }
    if (within(pickups.possiblyLate() + overdue, jobs, percentile)) {
      return within(unobservedMs, coverage.observedMs() + unobservedMs, percentile)
          ? MET
          : MET_WHILE_OBSERVED;
    }
    // Unobserved time can't make up for what was observed.
    boolean whole = coverage.pickups(0) != Figure.Precision.AT_LEAST;
    return whole && !within(pickups.surelyLate() + overdue, jobs, percentile) ? MISSED : UNPROVEN;
  }

  private static boolean within(long part, long whole, int percentile) {
    return 100 * part <= (100 - percentile) * whole;
  }
}
