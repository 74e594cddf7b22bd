package dev.queueautoscale.application.source;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.flow.Cohorts;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * A queue of which a broker shows only counts. Jobs are taken to leave in order, and only as many
 * as the counts prove, so the age errs on the side of too old.
 */
public final class CountedQueue {
  /** Across a longer gap between counts, new jobs are dated from its start. */
  private static final Duration WATCHED = ofSeconds(2);

  /**
   * One look at the queue.
   *
   * @param unacknowledged absent if the broker doesn't tell
   * @param lag how old they may be; absent if they are live
   */
  public record Counts(
      long ready, OptionalLong unacknowledged, long delayed, Optional<Duration> lag) {}

  private final Unacknowledged meaning;
  private final Departures departures = new Departures();
  private Cohorts waiting = Cohorts.NONE;
  private Optional<Instant> lastAt = Optional.empty();

  /** Those that were there at the first look, and still are. */
  private long undated;

  public CountedQueue(Unacknowledged meaning) {
    this.meaning = meaning;
  }

  /** The broker's total of {@code delivered} jobs, if it keeps one, may be stale and may reset. */
  public QueueReading next(Counts counts, OptionalLong delivered, Instant now) {
    long before = waiting.jobs();
    long departed = departures.next(before, counts.ready(), delivered, now);
    Instant arrivedAt = lastAt.filter(at -> at.plus(WATCHED).isBefore(now)).orElse(now);
    waiting = waiting.next(departed, counts.ready(), arrivedAt);
    undated = lastAt.isEmpty() ? counts.ready() : Math.max(0, undated - departed);
    lastAt = Optional.of(now);
    Age age =
        counts.ready() == 0
            ? Age.of(Duration.ZERO)
            : new Age(waiting.oldestAge(now), undated > 0, true);
    OptionalLong none = OptionalLong.empty();
    OptionalLong out = counts.unacknowledged();
    boolean holds = meaning == Unacknowledged.HELD && out.orElse(0) > 0;
    return new QueueReading(
        counts.ready(),
        Optional.of(age),
        false,
        new Counters(
            meaning == Unacknowledged.RUNNING ? out : none,
            delivered.isPresent() ? OptionalLong.of(departures.total()) : none,
            none,
            none),
        new Hints(
            counts.delayed(),
            holds ? Optional.of(Duration.ZERO) : Optional.empty(),
            Optional.empty(),
            meaning == Unacknowledged.RUNNING_OR_PREFETCHED ? out : none,
            false,
            counts.lag()));
  }
}
