package dev.queueautoscale.domain.observation;

import java.time.Duration;
import java.util.Optional;

/**
 * What a source sees of a queue.
 *
 * @param backlog jobs that are due and waiting
 * @param oldestAge zero when none waits, absent when unknown
 */
public record QueueReading(
    long backlog, Optional<Age> oldestAge, boolean paused, Counters counters) {
  /** A reading of only what any queue shows from outside. */
  public static QueueReading of(long backlog, Duration oldestAge) {
    return new QueueReading(backlog, Optional.of(Age.of(oldestAge)), false, Counters.NONE);
  }

  /** Two queues as the pool that serves both sees them. A paused one adds no waiting jobs. */
  public QueueReading plus(QueueReading other) {
    Counters both = counters.plus(other.counters);
    if (paused != other.paused) {
      QueueReading active = paused ? other : this;
      return new QueueReading(active.backlog, active.oldestAge, false, both);
    }
    return new QueueReading(
        backlog + other.backlog,
        oldestAge.flatMap(age -> other.oldestAge.map(age::orOlder)),
        paused,
        both);
  }

  public boolean hasJobs() {
    return (backlog > 0 && !paused) || counters.inFlight().orElse(0) > 0;
  }
}
