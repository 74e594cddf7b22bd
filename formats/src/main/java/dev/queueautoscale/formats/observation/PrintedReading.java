package dev.queueautoscale.formats.observation;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.queueautoscale.application.source.ReadResult;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;

/**
 * What an {@code observe} program prints: the queue's fields of an observation. Anything doubtful
 * is an error, never a zero, and no error quotes the output, which may hold a password.
 */
public final class PrintedReading {
  private static final ReadResult UNREADABLE =
      new ReadResult.Blind(
          "observe must print one JSON object with backlog, such as {\"backlog\":3,\"oldest_age_seconds\":1.5}");

  /** The manager knows these itself, so a program may mean anything by them. */
  private static final List<String> MANAGERS_FIELDS =
      List.of(
          "at",
          "queue",
          "workers",
          "draining",
          "pending_workers",
          "job_seconds",
          "pickup_seconds",
          "spawn_seconds");

  private static final List<String> COUNTS =
      List.of(
          "backlog",
          "in_flight",
          "delayed",
          "takeable",
          "reported_in_flight",
          "departed_total",
          "completed_total",
          "failed_total");

  /** An age above this is a Unix time, printed by mistake. */
  private static final Duration OLDEST = Duration.ofSeconds(1_000_000_000);

  private static final ObjectReader JSON =
      ObservationJson.MAPPER.reader(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

  private PrintedReading() {}

  public static ReadResult parse(byte[] output) {
    try {
      ObservationLine line =
          JSON.treeToValue(queueFields(JSON.readTree(output)), ObservationLine.class);
      if (line.oldestAgeSeconds().filter(age -> age.compareTo(OLDEST) > 0).isPresent()) {
        throw new IllegalArgumentException("oldest_age_seconds must be an age, not a Unix time");
      }
      return line.reading().<ReadResult>map(ReadResult.Seen::new).orElse(UNREADABLE);
    } catch (IOException e) {
      return UNREADABLE;
    } catch (IllegalArgumentException e) {
      return new ReadResult.Blind("in what observe prints, " + e.getMessage());
    }
  }

  private static ObjectNode queueFields(JsonNode printed) {
    ObjectNode fields = JsonNodeFactory.instance.objectNode();
    printed.forEachEntry((name, value) -> fields.set(name.toLowerCase(Locale.ROOT), value));
    if (fields.path("backlog").asDouble(Double.NaN) == 0) {
      // Scripts print -1, "" or the time as the age of a job that isn't there.
      fields.remove("oldest_age_seconds");
    }
    for (String count : COUNTS) {
      // Brokers' own metrics are often averages.
      double number = fields.path(count).asDouble(Double.NaN);
      if (number >= 0 && !fields.path(count).isBoolean()) {
        fields.put(count, Math.floor(number + 0.5));
      }
    }
    return fields.remove(MANAGERS_FIELDS);
  }
}
