package dev.queueautoscale.domain.count;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;

/**
 * Counts one queue's jobs from its readings. Sizing may guess at what it can't see; this counts
 * only what some reading proves, and says how well it could see. Times are Unix seconds.
 */
final class JobCounter {
  /** A longer time between two readings was not observed. */
  private static final double LONGEST_WATCHED = 10;

  private final WaitingLine line;
  private final Outcomes outcomes = new Outcomes();
  private OptionalDouble readAt;
  private OptionalDouble askedAt = OptionalDouble.empty();
  private Counters before = Counters.NONE;
  private boolean interrupted = true;

  JobCounter() {
    line = new WaitingLine(List.of());
    readAt = OptionalDouble.empty();
  }

  /** Carries on from another counter's line, as it was at a moment. */
  JobCounter(List<Arrival> waiting, double at) {
    line = new WaitingLine(waiting);
    readAt = OptionalDouble.of(at);
  }

  WaitingLine line() {
    return line;
  }

  /** A reading that is slow to come gives its ages as of the tick that asked for it. */
  void missed(double now, boolean blind) {
    interrupted |= blind;
    askedAt = blind ? OptionalDouble.empty() : OptionalDouble.of(askedAt.orElse(now));
  }

  /** What happened since the last reading, to a queue whose workers can run {@code slots} jobs. */
  Counts next(QueueReading reading, double now, Duration sla, long slots) {
    double asked = askedAt.orElse(now);
    OptionalDouble head =
        reading.oldestAge().stream()
            .filter(age -> !age.atLeast() && reading.backlog() > 0)
            .mapToDouble(age -> asked - Seconds.of(age.duration()))
            .findFirst();
    Counts counts = Counts.NONE;
    if (readAt.isEmpty() || now < readAt.getAsDouble()) {
      double age = reading.oldestAge().map(known -> Seconds.of(known.duration())).orElse(0.0);
      line.take(Long.MAX_VALUE, OptionalDouble.empty());
      line.add(new Arrival(asked - age, now, reading.backlog(), true));
      outcomes.found(reading);
    } else {
      counts = since(new Leaving(readAt.getAsDouble(), now, Seconds.of(sla)), reading, head, slots);
    }
    head.ifPresent(line::headedBy);
    readAt = OptionalDouble.of(now);
    askedAt = OptionalDouble.empty();
    before = reading.counters();
    interrupted = false;
    return counts;
  }

  private Counts since(Leaving interval, QueueReading reading, OptionalDouble head, long slots) {
    Counters after = reading.counters();
    long waited = line.jobs();
    OptionalLong counted = Outcomes.growth(before.departed(), after.departed());
    long seen = counted.orElseGet(() -> head.isPresent() ? line.goneBefore(head.getAsDouble()) : 0);
    seen = Math.max(seen, waited - reading.backlog());
    long left = seen + outcomes.unseen(seen, before, after, slots);

    List<Arrival> taken = line.take(left, head);
    long stayed = line.jobs();
    line.add(new Arrival(interval.from(), interval.to(), reading.backlog() - stayed, false));
    return new Counts(
        coverage(interval.to() - interval.from(), reading, waited > 0),
        left + reading.backlog() - waited,
        interval.of(taken, left - (waited - stayed)),
        outcomes.done(left, before, reading, slots),
        Outcomes.failed(before, after));
  }

  private Coverage coverage(double seconds, QueueReading reading, boolean jobsWaited) {
    Counters after = reading.counters();
    boolean successes = Outcomes.growth(before.completed(), after.completed()).isPresent();
    boolean counted = successes || Outcomes.growth(before.departed(), after.departed()).isPresent();
    boolean inferred = !counted && jobsWaited && reading.backlog() > 0;
    // Of a standing backlog that shows neither ages nor departures, no wait can be told.
    if (interrupted || seconds > LONGEST_WATCHED || (inferred && reading.oldestAge().isEmpty())) {
      return Coverage.NONE;
    }
    // While one job waits all the time, none that came later can have been taken.
    QueueReading takeable = reading.takeable();
    boolean stood =
        takeable.backlog() > 0
            && takeable
                .oldestAge()
                .filter(age -> counted || !age.atLeast())
                .map(Age::duration)
                .filter(age -> Seconds.of(age) >= seconds - 0.05)
                .isPresent();
    long ms = Math.round(1000 * seconds);
    return new Coverage(
        ms,
        successes || stood ? 0 : ms,
        inferred ? ms : 0,
        successes ? ms : 0,
        after.failed().isPresent() ? ms : 0);
  }
}
