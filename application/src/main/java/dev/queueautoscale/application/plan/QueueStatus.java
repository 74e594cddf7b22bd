package dev.queueautoscale.application.plan;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * What a host is told of the queues that its workers serve.
 *
 * @param readAt by the reader's clock, so it only tells one reading from the next
 * @param waiting the jobs that an idle worker would get at once
 * @param parked whether some due jobs can't be taken yet, as those of a worker that died
 * @param departed a count of the jobs that have left the backlog, which may reset
 * @param inFlight present only if the count does not lag
 * @param newestJobAge present while jobs run whose workers the store doesn't name
 * @param jobTime absent until it has been measured
 * @param soleHost whether no other host has workers for them
 */
public record QueueStatus(
    Instant readAt,
    long waiting,
    Optional<Duration> oldestAge,
    boolean parked,
    OptionalLong departed,
    OptionalLong inFlight,
    Optional<Duration> newestJobAge,
    Optional<Duration> jobTime,
    boolean soleHost) {
  public static QueueStatus of(
      QueueReading reading, Instant readAt, Optional<Duration> jobTime, boolean soleHost) {
    QueueReading takeable = reading.takeable();
    Counters counters = reading.counters();
    return new QueueStatus(
        readAt,
        reading.paused() || reading.hints().throttled() ? 0 : takeable.backlog(),
        takeable.oldestAge().map(Age::duration),
        takeable.backlog() < reading.backlog(),
        counters.departed().isPresent() ? counters.departed() : counters.completed(),
        reading.hints().lag().isPresent() ? OptionalLong.empty() : counters.inFlight(),
        reading.hints().newestJobAge(),
        jobTime,
        soleHost);
  }
}
