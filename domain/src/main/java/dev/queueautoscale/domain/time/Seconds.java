package dev.queueautoscale.domain.time;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;

/** Converts between {@code java.time} and the fractional seconds that formulas work in. */
public final class Seconds {
  private static final double NANOS = 1e9;

  private Seconds() {}

  public static double of(Duration duration) {
    return (double) duration.toNanos() / NANOS;
  }

  public static double between(Instant from, Instant to) {
    return (double) (to.getEpochSecond() - from.getEpochSecond())
        + (nanosOf(to) - nanosOf(from)) / NANOS;
  }

  public static double unix(Instant instant) {
    return between(Instant.EPOCH, instant);
  }

  /** Saturates at about 292 years. */
  public static Duration duration(double seconds) {
    return Duration.ofNanos(Math.round(seconds * NANOS));
  }

  /** Rounds to a microsecond, which is all that a double holds at Unix time. */
  public static Instant instant(double unixSeconds) {
    return Instant.EPOCH.plus(Math.round(unixSeconds * 1e6), ChronoUnit.MICROS);
  }

  /** Unix seconds to the millisecond, as text that Lua or SQL takes without rounding it. */
  public static String unixText(Instant instant) {
    return BigDecimal.valueOf(instant.toEpochMilli(), 3).toPlainString();
  }

  public static String text(double seconds) {
    return text(duration(seconds));
  }

  /** For people: "0.05 s", "30 s". */
  public static String text(Duration duration) {
    int decimals = duration.toMillis() < 1000 ? 3 : 1;
    return BigDecimal.valueOf(of(duration))
            .setScale(decimals, RoundingMode.HALF_UP)
            .stripTrailingZeros()
            .toPlainString()
        + " s";
  }

  @SuppressWarnings("JavaInstantGetSecondsGetNano") // the caller adds the whole seconds
  private static int nanosOf(Instant instant) {
    return instant.getNano();
  }
}
