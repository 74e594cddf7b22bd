package dev.queueautoscale.sim.trace;

import dev.queueautoscale.domain.time.Seconds;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the numbers and times of one file, and refuses those that could mean two things. */
final class CsvValues {
  /** Later than this, a number is Unix milliseconds. */
  private static final double LATEST_SECONDS = 1e11;

  private static final Pattern NUMBER =
      Pattern.compile("\\+?(\\d+[.,]?\\d*|[.,]\\d+)([eE][-+]?\\d+)?");
  private static final Pattern THOUSANDS = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");
  private static final Pattern DATE_THEN_TIME =
      Pattern.compile("^(\\d{4}-\\d\\d-\\d\\d)[ Tt]([\\d:.,]+) ?(UTC)?");
  private static final DateTimeFormatter ISO =
      new DateTimeFormatterBuilder()
          .parseCaseInsensitive()
          .append(DateTimeFormatter.ISO_LOCAL_DATE_TIME)
          .optionalStart()
          .parseLenient()
          .appendOffset("+HH", "Z")
          .optionalEnd()
          .toFormatter(Locale.ROOT)
          .withZone(ZoneOffset.UTC);

  private final char separator;
  private boolean sawPoint;
  private boolean sawComma;

  CsvValues(char separator) {
    this.separator = separator;
  }

  /** Seconds from the trace's start, or Unix seconds. */
  double time(String cell) {
    Matcher date = DATE_THEN_TIME.matcher(cell);
    if (!date.find()) {
      double number =
          number(cell, "seconds, Unix time or an ISO time such as 2027-01-04T09:30:00Z");
      return number > LATEST_SECONDS ? number / 1000 : number;
    }
    try {
      return Seconds.unix(ISO.parse(date.replaceFirst("$1T$2").replace(',', '.'), Instant::from));
    } catch (DateTimeException e) {
      throw new IllegalArgumentException(
          "'" + cell + "' is not an ISO time such as 2027-01-04T09:30:00Z");
    }
  }

  double count(String cell) {
    double count = number(cell, "a count of jobs");
    if (count != Math.rint(count) || THOUSANDS.matcher(cell).matches()) {
      throw new IllegalArgumentException(
          "'" + cell + "' is not plainly a count; write a whole number without separators");
    }
    return count;
  }

  /** In seconds. */
  double duration(String cell, boolean inMillis) {
    if (inMillis && separator == ';' && cell.contains(".") && THOUSANDS.matcher(cell).matches()) {
      throw new IllegalArgumentException(
          "'" + cell + "' may have a thousands separator; leave it out, or use a decimal comma");
    }
    return (inMillis ? 0.001 : 1) * number(cell, "a duration");
  }

  private double number(String cell, String expected) {
    boolean comma = cell.indexOf(',') >= 0;
    if (!NUMBER.matcher(cell).matches()
        || (comma && separator == ',' && THOUSANDS.matcher(cell).matches())) {
      String what = cell.isEmpty() ? "an empty cell" : "'" + cell + "'";
      throw new IllegalArgumentException(
          "%s is not %s; numbers are 0 or more, with no unit or thousands separator"
              .formatted(what, expected));
    }
    sawComma |= comma;
    sawPoint |= cell.indexOf('.') >= 0;
    if (sawComma && sawPoint) {
      throw new IllegalArgumentException(
          "'%s' has another decimal mark than earlier numbers; use one, and no thousands separator"
              .formatted(cell));
    }
    return Double.parseDouble(comma ? cell.replace(',', '.') : cell);
  }
}
