package dev.queueautoscale.application.history;

/**
 * The highest that each level stood over a stretch of time, since a mean would hide a short breach.
 * Each is {@link #UNKNOWN} if it was never read.
 *
 * @param overdue alone is as it stood last
 */
public record Levels(long oldestAgeMs, long pending, long workers, long target, long overdue) {
  public static final long UNKNOWN = -1;
  public static final Levels NONE = new Levels(UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN, UNKNOWN);

  Levels then(Levels later) {
    return new Levels(
        Math.max(oldestAgeMs, later.oldestAgeMs),
        Math.max(pending, later.pending),
        Math.max(workers, later.workers),
        Math.max(target, later.target),
        later.overdue == UNKNOWN ? overdue : later.overdue);
  }
}
