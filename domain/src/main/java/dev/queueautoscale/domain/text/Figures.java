package dev.queueautoscale.domain.text;

import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;

/** Numbers for people, the same in every locale. */
public final class Figures {
  private Figures() {}

  public static String twoPlaces(double value) {
    return BigDecimal.valueOf(value).setScale(2, RoundingMode.HALF_UP).toPlainString();
  }

  /** Three digits, or all before the point: "0.0412", "8.2", "1448". */
  public static String significant(double value) {
    int digits = Math.max(3, Long.toString((long) Math.abs(value)).length());
    return BigDecimal.valueOf(value)
        .round(new MathContext(digits))
        .stripTrailingZeros()
        .toPlainString();
  }

  /** "1 job", "2 jobs". */
  public static String count(long number, String noun) {
    return number + " " + noun + (number == 1 ? "" : "s");
  }
}
