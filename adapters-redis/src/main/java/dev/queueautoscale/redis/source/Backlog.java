package dev.queueautoscale.redis.source;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.OptionalLong;

/** Adds a queue's jobs up from wherever its framework keeps them. */
public final class Backlog {
  /** For delayed jobs that need no worker before they are due. */
  public static final Duration NEVER = ChronoUnit.FOREVER.getDuration();

  private static final Age NONE = Age.of(Duration.ZERO);

  private long takeable;
  private long parked;
  private long delayed;
  private Age oldestTakeable = NONE;
  private Age oldest = NONE;
  private Optional<Duration> wakeIn = Optional.empty();
  private OptionalLong reportedInFlight = OptionalLong.empty();
  private boolean throttled;

  /** Due jobs that an idle worker would take. */
  public Backlog waiting(long jobs, Age age) {
    if (jobs > 0) {
      takeable += jobs;
      oldestTakeable = oldestTakeable.orOlder(age);
      oldest = oldest.orOlder(age);
    }
    return this;
  }

  /** Due jobs that a timer in some worker has yet to release. */
  public Backlog parked(long jobs, Age age) {
    if (jobs > 0) {
      parked += jobs;
      oldest = oldest.orOlder(age);
      wake(Duration.ZERO);
    }
    return this;
  }

  /** Jobs that are not due, for the first of which a worker must be running within {@code in}. */
  public Backlog delayed(long jobs, Duration in) {
    delayed += jobs;
    return jobs > 0 && !in.equals(NEVER) ? wake(in) : this;
  }

  public Backlog wake(Duration in) {
    wakeIn = Optional.of(wakeIn.filter(sooner -> sooner.compareTo(in) < 0).orElse(in));
    return this;
  }

  public Backlog reportedInFlight(long jobs) {
    reportedInFlight = OptionalLong.of(jobs);
    return this;
  }

  public Backlog throttled(boolean is) {
    throttled = is;
    return this;
  }

  public QueueReading reading(boolean paused, Counters counters) {
    return new QueueReading(
        takeable + parked,
        Optional.of(oldest),
        paused,
        counters,
        new Hints(
            delayed,
            wakeIn,
            parked == 0
                ? Optional.empty()
                : Optional.of(new Hints.Takeable(takeable, Optional.of(oldestTakeable))),
            reportedInFlight,
            throttled));
  }
}
