package dev.queueautoscale.domain.count;

import java.time.Instant;

/**
 * All that has been counted of a queue since a moment. A leader that takes over from a checkpoint
 * counts the last few seconds again, so the totals can dip; readers go by their high-water mark.
 */
public record RunningTotal(Instant since, Counts totals) {
  public static RunningTotal from(Instant since) {
    return new RunningTotal(since, Counts.NONE);
  }

  RunningTotal plus(Counts more) {
    return new RunningTotal(since, totals.plus(more));
  }

  /** The high-water mark, once a later total has been seen. */
  public RunningTotal raisedTo(RunningTotal later) {
    return since.equals(later.since)
        ? new RunningTotal(since, totals.combine(later.totals, Math::max))
        : later;
  }

  /** What it has gained on an earlier mark, which is everything if counting has begun anew. */
  public Counts beyond(RunningTotal mark) {
    return since.equals(mark.since)
        ? totals.combine(mark.totals, (now, before) -> Math.max(0, now - before))
        : totals;
  }
}
