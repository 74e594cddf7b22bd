package dev.queueautoscale.application.leader;

import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** The summary's figures have three decimals, which is more than any of them is sure of. */
final class Rounding {
  private Rounding() {}

  static double of(double value) {
    return (double) Math.round(value * 1000) / 1000;
  }

  static <T> Optional<Double> of(Optional<T> source, ToDoubleFunction<T> value) {
    return source.map(present -> of(value.applyAsDouble(present)));
  }
}
