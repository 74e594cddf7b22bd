package dev.queueautoscale.redis.source;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.source.Lapsed;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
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
  private boolean paused;
  private OptionalLong inFlight = OptionalLong.empty();
  private OptionalLong failed = OptionalLong.empty();
  private OptionalLong completed = OptionalLong.empty();
  private Lapsed lapsed = Lapsed.NONE;
  private final List<String> notices = new ArrayList<>();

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

  public Backlog paused(boolean is) {
    paused = is;
    return this;
  }

  public Backlog inFlight(long jobs) {
    inFlight = OptionalLong.of(jobs);
    return this;
  }

  public Backlog lapsed(long jobs, Age age) {
    lapsed = jobs > 0 ? new Lapsed(jobs, age) : Lapsed.NONE;
    return this;
  }

  public Backlog noticeIf(boolean found, String notice) {
    if (found) {
      notices.add(notice);
    }
    return this;
  }

  public Backlog completedTotal(OptionalLong jobs) {
    completed = jobs;
    return this;
  }

  public Backlog failedTotal(OptionalLong attempts) {
    failed = attempts;
    return this;
  }

  public ReadResult.Seen seen(OptionalLong departed, List<WorkerStatus> workers) {
    Optional<Hints.Takeable> takeableNow =
        parked == 0
            ? Optional.empty()
            : Optional.of(new Hints.Takeable(takeable, Optional.of(oldestTakeable)));
    Hints hints = new Hints(delayed, wakeIn, takeableNow, reportedInFlight, throttled);
    Counters counters = new Counters(inFlight, departed, completed, failed);
    return new ReadResult.Seen(
        new QueueReading(takeable + parked, Optional.of(oldest), paused, counters, hints),
        workers,
        notices,
        lapsed);
  }
}
