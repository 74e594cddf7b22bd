package dev.queueautoscale.domain.count;

import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import java.util.OptionalLong;

/**
 * Squares the jobs that were seen to leave a backlog with those that the source shows to have
 * started and ended. The two come moments apart, so each difference is carried to the next reading.
 */
final class Outcomes {
  /** Seen to leave, and yet to show as running or ended. */
  private long unconfirmed;

  /** Taken to be running, where the source doesn't count successes. */
  private long running;

  /** Counted as done, and since found to have failed or to be running still. */
  private long owed;

  /** The pickups that only the source's counts of running and ended jobs show. */
  long unseen(long seen, Counters before, Counters after, long slots) {
    OptionalLong completed = growth(before.completed(), after.completed());
    long started = change(before.inFlight(), after.inFlight()).orElse(0);
    if (completed.isPresent()) {
      started += completed.getAsLong() + failed(before, after);
    }
    long balance = unconfirmed + seen - started;
    // More than can be running were removed, and will never show.
    unconfirmed = Math.max(0, Math.min(balance, completed.isPresent() ? slots + seen : seen));
    return Math.max(0, -balance);
  }

  long done(long pickups, Counters before, QueueReading reading, long slots) {
    long wereRunning = running;
    long likely = Math.min(slots, pickups + (reading.backlog() > 0 ? running : 0));
    running = reading.counters().inFlight().orElse(Math.max(likely, reading.inFlight().orElse(0)));
    OptionalLong counted = growth(before.completed(), reading.counters().completed());
    if (counted.isPresent()) {
      owed = 0;
      return counted.getAsLong();
    }
    long ended = pickups + wereRunning - running - failed(before, reading.counters()) - owed;
    owed = Math.min(Math.max(0, -ended), slots + pickups + running);
    return Math.max(0, ended);
  }

  void found(QueueReading reading) {
    running = reading.inFlight().orElse(0);
  }

  static long failed(Counters before, Counters after) {
    return growth(before.failed(), after.failed()).orElse(0);
  }

  /** A total that fell was reset, which says nothing about the interval. */
  static OptionalLong growth(OptionalLong before, OptionalLong after) {
    OptionalLong change = change(before, after);
    return change.orElse(0) < 0 ? OptionalLong.empty() : change;
  }

  private static OptionalLong change(OptionalLong before, OptionalLong after) {
    return before.isPresent() && after.isPresent()
        ? OptionalLong.of(after.getAsLong() - before.getAsLong())
        : OptionalLong.empty();
  }
}
