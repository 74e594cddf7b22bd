package dev.queueautoscale.application.source;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;

/**
 * Jobs whose reservation has run out, so that the next free worker will take them. Their own worker
 * may be dead, or only slow, and then a worker started for them would run them a second time.
 *
 * @param age since the first of them lapsed
 */
public record Lapsed(long jobs, Age age) {
  public static final Lapsed NONE = new Lapsed(0, Age.of(Duration.ZERO));

  Lapsed plus(Lapsed other) {
    return new Lapsed(jobs + other.jobs, age.orOlder(other.age));
  }

  /**
   * An idle worker would have taken them. So slots that show no other job are running these, or are
   * about to, and only the rest wait.
   */
  QueueReading addedTo(QueueReading reading, long slots) {
    long running = Math.min(jobs, Math.max(0, slots - reading.inFlight().orElse(0)));
    Counters counters = reading.counters();
    return new QueueReading(
        reading.backlog() + jobs - running,
        running == jobs ? reading.oldestAge() : reading.oldestAge().map(age::orOlder),
        reading.paused(),
        counters.withInFlight(counters.inFlight().orElse(0) + running),
        reading.hints());
  }
}
