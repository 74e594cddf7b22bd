package dev.queueautoscale.domain.count;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** The running counts of one queue, or of a group as a whole. */
public final class Tally {
  /** A total as the last leader published it. */
  public record Published(RunningTotal total, Instant at) {}

  private final JobCounter counter;
  private final RecentCounts recent = new RecentCounts();
  private RunningTotal total;
  private Optional<QueueReading> latest = Optional.empty();
  private Instant readAt;

  private Tally(RunningTotal total, JobCounter counter, Instant at) {
    this.total = total;
    this.counter = counter;
    this.readAt = at;
  }

  /** Carries on from whatever the last leader left: its totals, its waiting jobs, or both. */
  static Tally after(Optional<Published> published, Optional<Handover> stored, Instant now) {
    Optional<Handover> from = stored;
    if (published.isPresent()) {
      Published last = published.get();
      from =
          stored
              .filter(handover -> handover.total().since().equals(last.total.since()))
              .map(handover -> handover.upTo(last.total, last.at));
    }
    if (from.isPresent()) {
      Handover handover = from.get();

      return new Tally(handover.total(), new JobCounter(handover), handover.at());
    }
    Instant since = Instant.ofEpochMilli(now.toEpochMilli());
    return new Tally(
        published.map(Published::total).orElse(RunningTotal.from(since)), new JobCounter(), now);
  }

  /** Returns what has happened since the last reading, which is yet to be {@link #add added}. */
  Counts read(QueueReading reading, Instant now, Duration sla, long slots) {
    latest = Optional.of(reading);
    readAt = now;
    return counter.next(reading, Seconds.unix(now), sla, slots);
  }

  void add(Counts step, Instant now) {
    total = total.plus(step);
    recent.add(step, Seconds.unix(now));
  }

  void missed(Instant now, boolean blind) {
    counter.missed(Seconds.unix(now), blind);
    latest = latest.filter(any -> !blind);
  }

  Handover handover(String queue) {
    return new Handover(queue, readAt, total, counter.line().arrivals(), counter.front());
  }

  public RunningTotal total() {
    return total;
  }

  /** Absent while the queue can't be read. */
  public Optional<QueueReading> latest() {
    return latest;
  }

  /** The source's figure, or our own where we have watched the job for longer than it has. */
  public Optional<Age> oldestAge() {
    Optional<Age> watched =
        counter
            .line()
            .front()
            .map(first -> new Age(Seconds.duration(Seconds.unix(readAt) - first.latest()), true));
    return latest
        .flatMap(QueueReading::oldestAge)
        .map(age -> age.atLeast() ? watched.map(age::orOlder).orElse(age) : age);
  }

  public Optional<LastMinute> lastMinute() {
    return latest.map(any -> recent.at(Seconds.unix(readAt)));
  }

  /** About how many of the waiting jobs are late already. */
  Optional<Long> overdue(Duration sla) {
    return latest
        .flatMap(QueueReading::oldestAge)
        .map(
            age ->
                age.duration().compareTo(sla) <= 0 && !age.atLeast()
                    ? 0
                    : counter.line().arrivedBefore(Seconds.unix(readAt.minus(sla))));
  }
}
