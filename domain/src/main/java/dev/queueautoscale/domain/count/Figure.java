package dev.queueautoscale.domain.count;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;

/** A number, and how far it can be trusted. */
public record Figure(Optional<Double> value, Precision precision) {
  public static final Figure UNKNOWN = new Figure(Optional.empty(), Precision.UNKNOWN);

  /** How a figure stands to the truth. */
  public enum Precision {
    EXACT(""),
    AT_LEAST("≥"),
    AT_MOST("≤"),
    ESTIMATE("~"),
    UNKNOWN("");

    private final String sign;

    Precision(String sign) {
      this.sign = sign;
    }
  }

  /** To two decimals. A bound is rounded outwards, so that it still holds. */
  public static Figure of(double value, Precision precision) {
    if (precision == Precision.UNKNOWN) {
      return UNKNOWN;
    }
    RoundingMode mode =
        switch (precision) {
          case AT_LEAST -> RoundingMode.FLOOR;
          case AT_MOST -> RoundingMode.CEILING;
          default -> RoundingMode.HALF_UP;
        };
    return new Figure(
        Optional.of(BigDecimal.valueOf(value).setScale(2, mode).doubleValue()), precision);
  }

  /** "At least none" says nothing, and reads as if there were none. */
  public Figure unlessVoid() {
    return precision == Precision.AT_LEAST && value.orElse(0.0) == 0 ? UNKNOWN : this;
  }

  /** "12", "≥12", "≤12", "~12" or "-". */
  public String text() {
    return text("");
  }

  public String text(String unit) {
    return value
        .map(known -> BigDecimal.valueOf(known).stripTrailingZeros().toPlainString())
        .map(number -> precision.sign + number + unit)
        .orElse("-");
  }
}
