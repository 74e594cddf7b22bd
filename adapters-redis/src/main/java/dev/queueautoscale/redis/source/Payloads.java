package dev.queueautoscale.redis.source;

import dev.queueautoscale.domain.time.Seconds;
import java.time.OffsetDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.temporal.ChronoField;
import java.util.Locale;
import java.util.Optional;

/** Reads jobs' stamps. One that can't be read costs only that job's age. */
public final class Payloads {
  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .optionalStart()
          .parseLenient()
          .appendOffset("+HH", "Z")
          .optionalEnd()
          .parseDefaulting(ChronoField.OFFSET_SECONDS, 0)
          .toFormatter(Locale.ROOT);

  /** Later than this, a number is milliseconds; earlier than the other, it is no time at all. */
  private static final double LATEST_SECONDS = 1e11;

  private static final double EARLIEST_SECONDS = 1e9;

  private Payloads() {}

  /** Unix seconds, from seconds or milliseconds. */
  public static Optional<Double> unix(double stamp) {
    return Optional.of(stamp > LATEST_SECONDS ? stamp / 1000 : stamp)
        .filter(seconds -> seconds >= EARLIEST_SECONDS && seconds <= LATEST_SECONDS);
  }

  /** Unix seconds, from ISO 8601. Without an offset it is UTC. */
  public static Optional<Double> iso(String stamp) {
    try {
      return stamp.isEmpty()
          ? Optional.empty()
          : Optional.of(
              Seconds.unix(OffsetDateTime.parse(stamp.replace(' ', 'T'), ISO).toInstant()));
    } catch (DateTimeParseException e) {
      return Optional.empty();
    }
  }
}
