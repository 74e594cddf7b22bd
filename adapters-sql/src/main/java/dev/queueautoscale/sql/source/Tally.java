package dev.queueautoscale.sql.source;

import java.util.Map;
import java.util.Optional;

/**
 * One queue's unfinished rows in some part of a table. Times are Unix seconds, and infinite if
 * there is none.
 *
 * @param reserved those that a worker has taken, the lapsed ones included
 * @param dated those whose due time can be read
 * @param unreadable a due time that can't be
 */
record Tally(
    long waiting,
    double firstDue,
    long delayed,
    double nextDue,
    long reserved,
    long lapsed,
    double firstLapse,
    long dated,
    Optional<String> unreadable) {
  static final double NEVER = Double.POSITIVE_INFINITY;
  static final Tally NONE = new Tally(0, NEVER, 0, NEVER, 0, 0, NEVER, 0, Optional.empty());

  long rows() {
    return waiting + delayed + reserved;
  }

  static long rows(Map<String, Tally> tallies) {
    return tallies.values().stream().mapToLong(Tally::rows).sum();
  }

  Tally plus(Tally other) {
    return new Tally(
        waiting + other.waiting,
        Math.min(firstDue, other.firstDue),
        delayed + other.delayed,
        Math.min(nextDue, other.nextDue),
        reserved + other.reserved,
        lapsed + other.lapsed,
        Math.min(firstLapse, other.firstLapse),
        dated + other.dated,
        unreadable.or(other::unreadable));
  }
}
