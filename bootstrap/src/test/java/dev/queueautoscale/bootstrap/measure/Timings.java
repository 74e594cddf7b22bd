package dev.queueautoscale.bootstrap.measure;

import com.google.common.math.Quantiles;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Figures that were measured many times over. */
public final class Timings {
  private final List<Double> values = Collections.synchronizedList(new ArrayList<>());

  public static double millis(Runnable task) {
    long start = System.nanoTime();
    task.run();
    return (System.nanoTime() - start) / 1e6;
  }

  public void add(double value) {
    values.add(value);
  }

  public double median() {
    return Quantiles.median().compute(values);
  }

  public double max() {
    return Collections.max(values);
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT, "median %.1f, max %.1f, n = %d", median(), max(), values.size());
  }
}
