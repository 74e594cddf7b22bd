package dev.queueautoscale.domain.count;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * Counts one queue's jobs from its readings. Sizing may guess at what it can't see; this counts
 * only what some reading proves, and says how well it could see. Times are Unix seconds.
 */
final class JobCounter {
  /** A longer time between two readings was not observed. */
  private static final double LONGEST_WATCHED = 10;

  /** A reading bears its tick's time, but on a busy host has jobs that came this much later. */
  private static final double SLOWEST_READING = 2;

  private final WaitingLine line;
  private final Outcomes outcomes = new Outcomes();
  private OptionalDouble readAt;
  private OptionalDouble askedAt = OptionalDouble.empty();
  private Optional<Front> front = Optional.empty();
  private Counters before = Counters.NONE;
  private boolean interrupted = true;

  JobCounter() {
    line = new WaitingLine(List.of());
    readAt = OptionalDouble.empty();
  }

  /** Carries on from another counter. */
  JobCounter(Handover from) {
    line = new WaitingLine(from.waiting());
    front = from.front();
    readAt = OptionalDouble.of(Seconds.unix(from.at()));
  }

  Optional<Front> front() {
    return front;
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
      double lag = reading.hints().lag().map(Seconds::of).orElse(0.0);
      boolean followed = front.isPresent() || reading.counters().countsDepartures();
      Leaving interval = new Leaving(readAt.getAsDouble(), now, Seconds.of(sla), lag, followed);
      counts = since(interval, reading, head, slots);
    }
    follow(head, now);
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
    // After a gap a whole batch is at stake, and counts are only a lower bound anyway. A source
    // that counts departures needs one more reading to begin.
    double margin = interrupted || after.departed().isPresent() ? SLOWEST_READING : 0;
    long seen =
        counted.orElseGet(
            () -> head.isPresent() ? line.goneBefore(head.getAsDouble() - margin) : 0);
    seen = Math.max(seen, waited - reading.backlog());
    long left = seen + outcomes.unseen(seen, before, after, slots);

    long hidden = counted.isPresent() ? 0 : seen - Math.max(0, waited - reading.backlog());
    Pickups pickups = interrupted ? hiddenByGap(interval) : Pickups.NONE;
    return new Counts(
        coverage(interval.to() - interval.from(), reading, waited > 0),
        left + reading.backlog() - waited,
        pickups.plus(move(interval, left, hidden, reading.backlog(), head)),
        outcomes.done(left, before, reading, slots),
        Outcomes.failed(before, after));
  }

  /** Takes the jobs that {@code left} off the line, and adds as new what else makes the backlog. */
  private Pickups move(
      Leaving interval, long left, long hidden, long backlog, OptionalDouble head) {
    Optional<Front> lasting =
        front.filter(known -> hidden > 0 && known.since() < interval.from() && line.jobs() > 0);
    long earlier = lasting.isPresent() ? Math.min(hidden, line.front().orElseThrow().jobs()) : 0;
    line.take(earlier, OptionalDouble.empty());
    long waited = line.jobs();
    List<Arrival> taken = line.take(left - earlier, head);
    long stayed = line.jobs();
    double arrivingFrom = lasting.map(Front::since).orElse(interval.from());
    line.add(new Arrival(arrivingFrom, interval.to(), backlog - stayed, false));
    return interval
        .of(taken, left - earlier - (waited - stayed))
        .plus(lasting.map(known -> interval.of(earlier, known)).orElse(Pickups.NONE));
  }

  /**
   * Each job that arrived in a gap hides one that left in it. If those were late, the most late
   * jobs that there can have been must allow for them, at over twice the rate seen before.
   */
  private Pickups hiddenByGap(Leaving gap) {
    boolean late =
        line.front().filter(first -> gap.to() - first.earliest() > gap.slaSeconds()).isPresent();
    double likely = late ? line.trickleBefore(gap.from()) * (gap.to() - gap.from()) : 0;
    return new Pickups(
        0,
        0,
        0,
        Math.min(line.jobs(), (long) Math.ceil(2 * (likely + Math.sqrt(likely)))),
        Waits.NONE);
  }

  private void follow(OptionalDouble head, double now) {
    head.ifPresent(line::headedBy);
    Optional<Front> same = front;
    front =
        line.front()
            .filter(any -> head.isPresent())
            .map(
                first ->
                    same.filter(known -> known.isOf(first))
                        .map(known -> known.aged(now - head.getAsDouble()))
                        .orElse(
                            new Front(
                                first.latest(),
                                now,
                                now - head.getAsDouble(),
                                now - head.getAsDouble())));
  }

  private static boolean isEstimate(QueueReading reading, boolean departuresInferred) {
    return departuresInferred || reading.oldestAge().filter(Age::estimated).isPresent();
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
                .filter(Predicate.not(Age::estimated))
                .map(Age::duration)
                .filter(age -> Seconds.of(age) >= seconds - 0.05)
                .isPresent();
    long ms = Math.round(1000 * seconds);
    return new Coverage(
        ms,
        successes || stood ? 0 : ms,
        isEstimate(reading, inferred) ? ms : 0,
        successes ? ms : 0,
        after.failed().isPresent() ? ms : 0);
  }
}
