package dev.queueautoscale.redis.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.queueautoscale.domain.time.Seconds;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.Optional;

/** Reads jobs' stamps. One that can't be read costs only that job's age. */
public final class Payloads {
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Later than this, a number is milliseconds; earlier than the other, it is no time at all. */
  private static final double LATEST_SECONDS = 1e11;

  private static final double EARLIEST_SECONDS = 1e9;

  private Payloads() {}

  public static JsonNode parse(String json) {
    try {
      return JSON.readTree(json);
    } catch (JsonProcessingException e) {
      return MissingNode.getInstance();
    }
  }

  /** Unix seconds, from seconds or milliseconds. */
  public static Optional<Double> unix(double stamp) {
    return Optional.of(stamp > LATEST_SECONDS ? stamp / 1000 : stamp)
        .filter(seconds -> seconds >= EARLIEST_SECONDS && seconds <= LATEST_SECONDS);
  }

  /** Unix seconds, from ISO 8601 with an offset. */
  public static Optional<Double> iso(String stamp) {
    try {
      return stamp.isEmpty()
          ? Optional.empty()
          : Optional.of(Seconds.unix(OffsetDateTime.parse(stamp).toInstant()));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
