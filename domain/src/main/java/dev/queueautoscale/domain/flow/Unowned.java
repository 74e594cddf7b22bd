package dev.queueautoscale.domain.flow;

/**
 * Jobs in flight that are not our workers' work: those of other people's workers, and rows that a
 * dead worker left reserved. Only their number shows them, never their age: a job may take hours.
 *
 * @param seconds for how long more were in flight than our workers can hold
 */
public record Unowned(long jobs, double seconds) {
  static final Unowned NONE = new Unowned(0, 0);

  /** A briefer surplus may be of two counts that were taken a moment apart, and is forgotten. */
  private static final double LASTING_SECONDS = 30;

  /** Jobs that have been there for long. */
  public static Unowned lasting(long jobs) {
    return new Unowned(jobs, jobs > 0 ? LASTING_SECONDS : 0);
  }

  /** Our workers hold from {@code fewestOurs} to {@code mostOurs} of the jobs in flight. */
  Unowned next(long inFlight, long fewestOurs, long mostOurs, double elapsed) {
    long surplus = inFlight - mostOurs;
    long known = seconds >= LASTING_SECONDS ? Math.min(jobs, inFlight - fewestOurs) : 0;
    long count = Math.max(surplus, known);
    return count > 0 ? new Unowned(count, seconds + elapsed) : NONE;
  }
}
