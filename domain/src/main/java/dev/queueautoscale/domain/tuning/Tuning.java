package dev.queueautoscale.domain.tuning;

import java.util.HashMap;
import java.util.Map;

/** A value for each constant. Only a benchmark has reason to use any but the standard ones. */
public record Tuning(Map<Constant, Double> changed) {
  public static final Tuning STANDARD = new Tuning(Map.of());

  public Tuning {
    changed = Map.copyOf(changed);
  }

  public double of(Constant constant) {
    Double value = changed.get(constant);
    return value == null ? constant.standard() : value;
  }

  public Tuning with(Constant constant, double value) {
    Map<Constant, Double> next = new HashMap<>(changed);
    next.put(constant, value);
    return new Tuning(next);
  }
}
