package dev.queueautoscale.domain.observation;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a job framework shows beyond a plain queue.
 *
 * @param delayed jobs that are not due yet
 * @param wakeIn how soon a worker must be running, where only workers release delayed jobs
 * @param takeable the backlog less the due jobs that no worker can take yet, if there are any
 * @param reportedInFlight jobs in flight by a count that lags too much to measure from
 * @param throttled whether another worker would get none of the waiting jobs
 * @param lag how old the counts may be, where the store is slow to update them
 * @param newestJobAge of the running jobs that its workers may have, where the store doesn't say
 *     whose they are. A worker that is younger has none.
 */
public record Hints(
    long delayed,
    Optional<Duration> wakeIn,
    Optional<Takeable> takeable,
    OptionalLong reportedInFlight,
    boolean throttled,
    Optional<Duration> lag,
    Optional<Duration> newestJobAge) {
  public static final Hints NONE =
      new Hints(0, Optional.empty(), Optional.empty(), OptionalLong.empty(), false);

  public Hints {
    requireNonNull(wakeIn);
    requireNonNull(lag);
    requireNonNull(newestJobAge);
    requireNonNull(reportedInFlight);
    takeable.ifPresent(part -> requireNonNull(part.oldestAge));
  }

  public Hints(
      long delayed,
      Optional<Duration> wakeIn,
      Optional<Takeable> takeable,
      OptionalLong reportedInFlight,
      boolean throttled,
      Optional<Duration> lag) {
    this(delayed, wakeIn, takeable, reportedInFlight, throttled, lag, Optional.empty());
  }

  /** Of a store whose counts are live. */
  public Hints(
      long delayed,
      Optional<Duration> wakeIn,
      Optional<Takeable> takeable,
      OptionalLong reportedInFlight,
      boolean throttled) {
    this(delayed, wakeIn, takeable, reportedInFlight, throttled, Optional.empty());
  }

  public Hints keepingAWorker() {
    return new Hints(
        delayed,
        Optional.of(Duration.ZERO),
        takeable,
        reportedInFlight,
        throttled,
        lag,
        newestJobAge);
  }

  public Hints withThrottled(boolean is) {
    return new Hints(delayed, wakeIn, takeable, reportedInFlight, is, lag, newestJobAge);
  }

  public Hints withNewestJobAge(Optional<Duration> age) {
    return new Hints(delayed, wakeIn, takeable, reportedInFlight, throttled, lag, age);
  }

  /** Only what it says of running jobs. */
  Hints running() {
    return new Hints(0, Optional.empty(), Optional.empty(), reportedInFlight, false, lag);
  }

  /** The jobs that an idle worker would get at once. */
  public record Takeable(long backlog, Optional<Age> oldestAge) {
    Takeable plus(Takeable other) {
      return new Takeable(
          backlog + other.backlog, oldestAge.flatMap(age -> other.oldestAge.map(age::orOlder)));
    }
  }
}
