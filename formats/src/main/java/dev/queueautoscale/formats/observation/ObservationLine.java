package dev.queueautoscale.formats.observation;

import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Names;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An observation as one line of a recording. Fields are only ever added, and none changes meaning.
 */
final class ObservationLine {
  static final Set<String> FIELDS =
      Set.of(
          "at",
          "queue",
          "workers",
          "draining",
          "pending_workers",
          "backlog",
          "oldest_age_seconds",
          "oldest_age_at_least",
          "paused",
          "delayed",
          "wake_in_seconds",
          "takeable",
          "takeable_age_seconds",
          "reported_in_flight",
          "throttled",
          "in_flight",
          "departed_total",
          "completed_total",
          "failed_total",
          "job_seconds",
          "pickup_seconds",
          "spawn_seconds");

  /** The year 5138. Anything later is a time in milliseconds. */
  private static final double LATEST = 1e11;

  private static final double LONGEST_SECONDS = 4e9;
  private static final double MOST_JOBS = 1e15;
  private static final double MOST_WORKERS = 1e8;

  private final Map<String, JsonNode> fields = new HashMap<>();

  ObservationLine(JsonNode object) {
    if (!object.isObject()) {
      throw new IllegalArgumentException(
          "must be a JSON object, such as {\"at\":1800000000,\"queue\":\"emails\",\"workers\":2,\"backlog\":40}");
    }
    object.properties().stream()
        .filter(field -> !field.getValue().isNull())
        .forEach(field -> fields.put(field.getKey().toLowerCase(Locale.ROOT), field.getValue()));
  }

  Set<String> names() {
    return fields.keySet();
  }

  /** Fails with an {@link IllegalArgumentException} that names the field. */
  Observation observation() {
    Instant at = Seconds.instant(number("at", required("at"), LATEST, "Unix seconds"));
    JsonNode queue = required("queue");
    if (queue.isContainerNode()) {
      throw new IllegalArgumentException("queue must be a name");
    }
    required("workers");
    WorkerCounts workers =
        new WorkerCounts(workers("workers"), workers("draining"), workers("pending_workers"));
    Optional<Age> age =
        field("oldest_age_seconds")
            .map(
                value ->
                    new Age(seconds("oldest_age_seconds", value), flag("oldest_age_at_least")));
    Counters counters =
        new Counters(
            jobs("in_flight"),
            jobs("departed_total"),
            jobs("completed_total"),
            jobs("failed_total"));
    Optional<QueueReading> reading =
        jobs("backlog").stream()
            .mapToObj(
                backlog ->
                    new QueueReading(
                        backlog,
                        backlog == 0 ? Optional.of(Age.of(Duration.ZERO)) : age,
                        flag("paused"),
                        counters,
                        hints()))
            .findFirst();
    return new Observation(
        at,
        queue.asText(),
        workers,
        reading,
        new Samples(
            samples("job_seconds").orElse(List.of()),
            samples("pickup_seconds").orElse(List.of()),
            samples("spawn_seconds")));
  }

  private Hints hints() {
    Optional<Age> age =
        field("takeable_age_seconds").map(value -> Age.of(seconds("takeable_age_seconds", value)));
    return new Hints(
        jobs("delayed").orElse(0),
        field("wake_in_seconds").map(value -> seconds("wake_in_seconds", value)),
        jobs("takeable").stream().mapToObj(jobs -> new Hints.Takeable(jobs, age)).findFirst(),
        jobs("reported_in_flight"),
        flag("throttled"));
  }

  private Optional<JsonNode> field(String name) {
    return Optional.ofNullable(fields.get(name));
  }

  private JsonNode required(String name) {
    return field(name)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    name + " is missing; every observation has at, queue and workers"));
  }

  private int workers(String name) {
    return (int) whole(name, MOST_WORKERS).orElse(0);
  }

  private OptionalLong jobs(String name) {
    return whole(name, MOST_JOBS);
  }

  private OptionalLong whole(String name, double most) {
    return field(name).stream()
        .mapToLong(
            value -> {
              double number = number(name, value, most, "a whole number");
              if (number != Math.rint(number)) {
                throw new IllegalArgumentException(name + " must be a whole number");
              }
              return (long) number;
            })
        .findFirst();
  }

  private boolean flag(String name) {
    return field(name)
        .map(
            value ->
                Names.parseFlag(value.asText())
                    .orElseThrow(
                        () -> new IllegalArgumentException(name + " must be true or false")))
        .orElse(false);
  }

  private Optional<List<Duration>> samples(String name) {
    return field(name)
        .map(
            value ->
                (value.isArray() ? value.valueStream() : Stream.of(value))
                    .map(sample -> seconds(name, sample))
                    .toList());
  }

  private static Duration seconds(String name, JsonNode value) {
    return Seconds.duration(number(name, value, LONGEST_SECONDS, "seconds"));
  }

  private static double number(String name, JsonNode value, double most, String unit) {
    double number = value.isBoolean() ? Double.NaN : value.asDouble(Double.NaN);
    if (!(number >= 0 && number <= most)) {
      throw new IllegalArgumentException(name + " must be " + unit + " from 0 to " + (long) most);
    }
    return number;
  }
}
