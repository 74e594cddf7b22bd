package dev.queueautoscale.bootstrap.cli;

import static java.time.Duration.ofDays;

import java.time.Duration;
import java.time.format.DateTimeParseException;
import picocli.CommandLine;

/** A length of time as people type it. */
final class DurationConverter implements CommandLine.ITypeConverter<Duration> {
  private static final Duration LONGEST = ofDays(365);

  @Override
  public Duration convert(String text) {
    try {
      Duration span =
          Duration.parse(
              text.replace(" ", "").replaceFirst("(?i)^(\\d+d)?", "P$1T").replaceFirst("T$", ""));
      if (span.toSeconds() >= 1 && span.compareTo(LONGEST) <= 0) {
        return span;
      }
    } catch (DateTimeParseException e) {
      // The message below says how to write one.
    }
    throw new CommandLine.TypeConversionException(
        "'" + text + "' is not a time from 1s to 365d, such as 90s, 30m or 1h30m");
  }
}
