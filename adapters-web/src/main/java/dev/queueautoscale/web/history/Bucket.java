package dev.queueautoscale.web.history;

import dev.queueautoscale.application.summary.WorkloadSummary;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Boils the samples of one step down to a value for each metric, which is NaN if unknown. */
final class Bucket {
  static final List<ChartMetric> METRICS = List.of(ChartMetric.values());

  private final float[] values = new float[METRICS.size()];
  private final int[] counts = new int[METRICS.size()];

  Bucket() {
    Arrays.fill(values, Float.NaN);
  }

  void add(WorkloadSummary workload) {
    for (int i = 0; i < values.length; i++) {
      ChartMetric metric = METRICS.get(i);
      Optional<? extends Number> known = metric.of(workload);
      if (known.isPresent()) {
        float value = known.get().floatValue();
        if (++counts[i] == 1) {
          values[i] = value;
        } else if (metric.averaged()) {
          values[i] += (value - values[i]) / counts[i];
        } else {
          values[i] = Math.max(values[i], value);
        }
      }
    }
  }

  float[] row() {
    return values.clone();
  }
}
