package dev.queueautoscale.domain.count;

import java.util.function.LongBinaryOperator;

/**
 * Jobs that left the backlog. A job arrives between two readings and leaves between two others, so
 * one whose wait was near the SLA may or may not have been late.
 *
 * @param late the likeliest number that waited longer than the SLA
 */
public record Pickups(long jobs, long surelyLate, long late, long possiblyLate, Waits waits) {
  public static final Pickups NONE = new Pickups(0, 0, 0, 0, Waits.NONE);

  Pickups plus(Pickups other) {
    return combine(other, Long::sum);
  }

  Pickups combine(Pickups other, LongBinaryOperator each) {
    if (equals(NONE) && other.equals(NONE)) {
      return NONE;
    }
    return new Pickups(
        each.applyAsLong(jobs, other.jobs),
        each.applyAsLong(surelyLate, other.surelyLate),
        each.applyAsLong(late, other.late),
        each.applyAsLong(possiblyLate, other.possiblyLate),
        waits.combine(other.waits, each));
  }
}
