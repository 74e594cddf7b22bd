package dev.queueautoscale.drivers.command;

import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** What an {@code observe} program prints. Anything doubtful is an error, never a zero. */
final class PrintedReading {
  private static final ObjectMapper JSON =
      new ObjectMapper().enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);
  private static final String EXPECTED =
      "observe must print one JSON object with backlog, such as {\"backlog\":3,\"oldest_age_seconds\":1.5}";
  private static final double MOST_JOBS = 1e15;
  private static final double LONGEST_SECONDS = 1e9;

  private final Map<String, JsonNode> fields = new HashMap<>();

  private PrintedReading(JsonNode object) {
    object.properties().stream()
        .filter(field -> !field.getValue().isNull())
        .forEach(field -> fields.put(field.getKey().toLowerCase(Locale.ROOT), field.getValue()));
  }

  static ReadResult parse(byte[] output) {
    try {
      return new ReadResult.Seen(new PrintedReading(JSON.readTree(output)).reading());
    } catch (IOException e) {
      return new ReadResult.Blind(EXPECTED);
    } catch (IllegalArgumentException e) {
      return new ReadResult.Blind(String.valueOf(e.getMessage()));
    }
  }

  private QueueReading reading() {
    long backlog = count("backlog").orElseThrow(() -> new IllegalArgumentException(EXPECTED));
    Optional<Double> age =
        backlog == 0 ? Optional.of(0.0) : number("oldest_age_seconds", LONGEST_SECONDS);
    return new QueueReading(
        backlog,
        age.map(seconds -> Age.of(Seconds.duration(seconds))),
        Optional.ofNullable(fields.get("paused")).filter(JsonNode::asBoolean).isPresent(),
        new Counters(
            count("in_flight"),
            OptionalLong.empty(),
            count("completed_total"),
            count("failed_total")));
  }

  private OptionalLong count(String name) {
    return number(name, MOST_JOBS).stream().mapToLong(Math::round).findFirst();
  }

  private Optional<Double> number(String name, double most) {
    Optional<Double> number =
        Optional.ofNullable(fields.get(name))
            .map(value -> value.isBoolean() ? Double.NaN : value.asDouble(Double.NaN));
    if (number.filter(value -> !(value >= 0 && value <= most)).isPresent()) {
      throw new IllegalArgumentException(
          "observe must print " + name + " as a number from 0 to " + (long) most);
    }
    return number;
  }
}
