package dev.queueautoscale.domain.observation;

import java.time.Duration;
import java.util.Comparator;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * What a source sees of a queue.
 *
 * @param backlog jobs that are due and waiting
 * @param oldestAge zero when none waits, absent when unknown
 */
public record QueueReading(
    long backlog, Optional<Age> oldestAge, boolean paused, Counters counters, Hints hints) {
  /** A plugin's source that makes a wrong one fails there and then, which only leaves it blind. */
  public QueueReading {
    Stream.of(oldestAge, counters, hints).forEach(Objects::requireNonNull);
    if (backlog < 0) {
      throw new IllegalArgumentException("the backlog must be 0 or more");
    }
  }

  public QueueReading(long backlog, Optional<Age> oldestAge, boolean paused, Counters counters) {
    this(backlog, oldestAge, paused, counters, Hints.NONE);
  }

  /** A reading of only what any queue shows from outside. */
  public static QueueReading of(long backlog, Duration oldestAge) {
    return new QueueReading(backlog, Optional.of(Age.of(oldestAge)), false, Counters.NONE);
  }

  /** Two queues as the pool that serves both sees them. A paused one adds no waiting jobs. */
  public QueueReading plus(QueueReading other) {
    Counters both = counters.plus(other.counters);
    if (paused != other.paused) {
      QueueReading active = paused ? other : this;
      return new QueueReading(active.backlog, active.oldestAge, false, both, active.hints);
    }
    Hints.Takeable all = whole().plus(other.whole());
    return new QueueReading(all.backlog(), all.oldestAge(), paused, both, hintsWith(other));
  }

  /** What sizing learns from: a job that waits for a timer says nothing of how busy workers are. */
  public QueueReading takeable() {
    return hints
        .takeable()
        .map(
            part ->
                new QueueReading(
                    part.backlog(), part.oldestAge(), paused, counters, hints.running()))
        .orElse(this);
  }

  /** By the best count that there is. */
  public OptionalLong inFlight() {
    return counters.inFlight().isPresent() ? counters.inFlight() : hints.reportedInFlight();
  }

  public boolean hasJobs() {
    return (backlog > 0 && !paused) || inFlight().orElse(0) > 0;
  }

  private Hints.Takeable whole() {
    return new Hints.Takeable(backlog, oldestAge);
  }

  private Hints hintsWith(QueueReading other) {
    Hints theirs = other.hints;
    return new Hints(
        hints.delayed() + theirs.delayed(),
        Stream.concat(hints.wakeIn().stream(), theirs.wakeIn().stream())
            .min(Comparator.naturalOrder()),
        hints
            .takeable()
            .or(theirs::takeable)
            .map(any -> takeable().whole().plus(other.takeable().whole())),
        Counters.sum(hints.reportedInFlight(), theirs.reportedInFlight()),
        (hints.throttled() || theirs.throttled())
            && Stream.of(this, other).allMatch(each -> each.hints.throttled() || each.backlog == 0),
        Stream.concat(hints.lag().stream(), theirs.lag().stream()).max(Comparator.naturalOrder()),
        Stream.concat(hints.newestJobAge().stream(), theirs.newestJobAge().stream())
            .min(Comparator.naturalOrder()));
  }

  public QueueReading with(Counters other) {
    return new QueueReading(backlog, oldestAge, paused, other, hints);
  }

  public QueueReading with(Hints other) {
    return new QueueReading(backlog, oldestAge, paused, counters, other);
  }

  public QueueReading withPaused(boolean is) {
    return new QueueReading(backlog, oldestAge, is, counters, hints);
  }
}
