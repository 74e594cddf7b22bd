package dev.queueautoscale.formats.observation;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Writes observations and decisions as lines of JSON. What is unknown is left out. */
public final class JsonLines {
  private JsonLines() {}

  public static String observation(Observation seen) {
    ObjectNode line = start(seen);
    if (seen.workers().draining() > 0) {
      line.put("draining", seen.workers().draining());
    }
    if (seen.workers().pending() > 0) {
      line.put("pending_workers", seen.workers().pending());
    }
    seen.reading().ifPresent(reading -> reading(reading, line));
    Optional.of(seen.samples().jobs())
        .filter(samples -> !samples.isEmpty())
        .ifPresent(samples -> samples(samples, line.putArray("job_seconds")));
    Optional.of(seen.samples().pickups())
        .filter(samples -> !samples.isEmpty())
        .ifPresent(samples -> samples(samples, line.putArray("pickup_seconds")));
    seen.samples().spawns().ifPresent(samples -> samples(samples, line.putArray("spawn_seconds")));
    return line.toString();
  }

  public static String decision(Observation seen, Decision decision) {
    ObjectNode line =
        start(seen)
            .put("target", decision.target())
            .put("reason", decision.reason())
            .put("arrival_rate_source", decision.arrivalRateSource());
    decision
        .arrivals()
        .ifPresent(
            arrivals ->
                line.put("arrival_rate", rounded(arrivals.rate()))
                    .put("confidence", rounded(arrivals.confidence())));
    return line.toString();
  }

  private static ObjectNode start(Observation seen) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("at", seconds(Duration.between(Instant.EPOCH, seen.at())))
        .put("queue", seen.workload())
        .put("workers", seen.workers().running());
  }

  private static void reading(QueueReading reading, ObjectNode line) {
    line.put("backlog", reading.backlog());
    reading.oldestAge().ifPresent(age -> line.put("oldest_age_seconds", seconds(age.duration())));
    reading
        .oldestAge()
        .filter(Age::atLeast)
        .ifPresent(age -> line.put("oldest_age_at_least", true));
    if (reading.paused()) {
      line.put("paused", true);
    }
    hints(reading.hints(), line);
    reading.counters().inFlight().ifPresent(jobs -> line.put("in_flight", jobs));
    reading.counters().departed().ifPresent(jobs -> line.put("departed_total", jobs));
    reading.counters().completed().ifPresent(jobs -> line.put("completed_total", jobs));
    reading.counters().failed().ifPresent(jobs -> line.put("failed_total", jobs));
  }

  private static void hints(Hints hints, ObjectNode line) {
    if (hints.delayed() > 0) {
      line.put("delayed", hints.delayed());
    }
    hints.wakeIn().ifPresent(in -> line.put("wake_in_seconds", seconds(in)));
    hints
        .takeable()
        .ifPresent(
            part -> {
              line.put("takeable", part.backlog());
              part.oldestAge()
                  .ifPresent(age -> line.put("takeable_age_seconds", seconds(age.duration())));
            });
    hints.reportedInFlight().ifPresent(jobs -> line.put("reported_in_flight", jobs));
    if (hints.throttled()) {
      line.put("throttled", true);
    }
  }

  private static void samples(List<Duration> samples, ArrayNode array) {
    samples.forEach(sample -> array.add(seconds(sample)));
  }

  private static BigDecimal seconds(Duration duration) {
    return plain(
        BigDecimal.valueOf(duration.toSeconds())
            .add(BigDecimal.valueOf(duration.toNanosPart() / 1000, 6)));
  }

  private static BigDecimal rounded(double value) {
    return plain(BigDecimal.valueOf(value).setScale(4, RoundingMode.HALF_UP));
  }

  /** Neither 1.500 nor 1.8E+9. */
  private static BigDecimal plain(BigDecimal value) {
    BigDecimal stripped = value.stripTrailingZeros();
    return stripped.scale() < 0 ? stripped.setScale(0) : stripped;
  }
}
