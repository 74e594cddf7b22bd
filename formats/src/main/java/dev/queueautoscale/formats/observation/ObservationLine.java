package dev.queueautoscale.formats.observation;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;

/**
 * An observation as JSON: a line of a recording, or what an {@code observe} program prints. A
 * component's name is its field's, and its type gives the unit and range (see {@link
 * ObservationJson}). Fields are only ever added, and none changes meaning.
 */
@JsonInclude(JsonInclude.Include.NON_DEFAULT)
record ObservationLine(
    Optional<Instant> at,
    Optional<String> queue,
    OptionalInt workers,
    int draining,
    int pendingWorkers,
    OptionalInt booting,
    OptionalInt busy,
    OptionalLong backlog,
    Optional<Duration> oldestAgeSeconds,
    boolean oldestAgeAtLeast,
    boolean oldestAgeEstimated,
    Optional<Duration> lagSeconds,
    boolean paused,
    long delayed,
    Optional<Duration> wakeInSeconds,
    OptionalLong takeable,
    Optional<Duration> takeableAgeSeconds,
    OptionalLong reportedInFlight,
    boolean throttled,
    OptionalLong inFlight,
    OptionalLong departedTotal,
    OptionalLong completedTotal,
    OptionalLong failedTotal,
    List<Duration> jobSeconds,
    List<Duration> pickupSeconds,
    Optional<List<Duration>> spawnSeconds) {
  private static final QueueReading BLIND =
      new QueueReading(0, Optional.empty(), false, Counters.NONE);

  static ObservationLine of(Observation seen) {
    QueueReading reading = seen.reading().orElse(BLIND);
    Hints hints = reading.hints();
    Optional<Hints.Takeable> takeable = hints.takeable();
    return new ObservationLine(
        Optional.of(seen.at()),
        Optional.of(seen.workload()),
        OptionalInt.of(seen.workers().running()),
        seen.workers().draining(),
        seen.workers().pending(),
        seen.workers().booting(),
        seen.workers().busy(),
        seen.reading().stream().mapToLong(QueueReading::backlog).findAny(),
        reading.oldestAge().map(Age::duration),
        reading.oldestAge().filter(Age::atLeast).isPresent(),
        reading.oldestAge().filter(Age::estimated).isPresent(),
        hints.lag(),
        reading.paused(),
        hints.delayed(),
        hints.wakeIn(),
        takeable.stream().mapToLong(Hints.Takeable::backlog).findAny(),
        takeable.flatMap(Hints.Takeable::oldestAge).map(Age::duration),
        hints.reportedInFlight(),
        hints.throttled(),
        reading.counters().inFlight(),
        reading.counters().departed(),
        reading.counters().completed(),
        reading.counters().failed(),
        seen.samples().jobs(),
        seen.samples().pickups(),
        seen.samples().spawns());
  }

  /** Fails with an {@link IllegalArgumentException} that names the missing field. */
  Observation observation() {
    return new Observation(
        at.orElseThrow(() -> missing("at")),
        queue.orElseThrow(() -> missing("queue")),
        new WorkerCounts(
            workers.orElseThrow(() -> missing("workers")), draining, pendingWorkers, booting, busy),
        reading(),
        new Samples(jobSeconds, pickupSeconds, spawnSeconds));
  }

  /** Absent without a backlog, which means that the source was blind. */
  Optional<QueueReading> reading() {
    if (backlog.isEmpty()) {
      return Optional.empty();
    }
    Optional<Age> oldest =
        backlog.getAsLong() == 0
            ? Optional.of(Age.of(Duration.ZERO))
            : oldestAgeSeconds.map(age -> new Age(age, oldestAgeAtLeast, oldestAgeEstimated));
    Optional<Hints.Takeable> part =
        takeable.isEmpty()
            ? Optional.empty()
            : Optional.of(
                new Hints.Takeable(takeable.getAsLong(), takeableAgeSeconds.map(Age::of)));
    Counters counters = new Counters(inFlight, departedTotal, completedTotal, failedTotal);
    Hints hints = new Hints(delayed, wakeInSeconds, part, reportedInFlight, throttled, lagSeconds);
    return Optional.of(new QueueReading(backlog.getAsLong(), oldest, paused, counters, hints));
  }

  private static IllegalArgumentException missing(String field) {
    return new IllegalArgumentException(
        field + " is missing; every observation has at, queue and workers");
  }
}
