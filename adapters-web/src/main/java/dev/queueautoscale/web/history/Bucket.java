package dev.queueautoscale.web.history;

import dev.queueautoscale.application.summary.WorkloadSummary;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** Boils the samples of one step down to a value for each measure, which is NaN if unknown. */
final class Bucket {
  static final List<ChartMetric> MEASURES = List.of(ChartMetric.values());

  private final float[] values = new float[MEASURES.size()];
  private final int[] counts = new int[MEASURES.size()];

  Bucket() {
    Arrays.fill(values, Float.NaN);
  }

  void add(WorkloadSummary workload) {
    for (int i = 0; i < values.length; i++) {
      ChartMetric measure = MEASURES.get(i);
      Optional<? extends Number> known = measure.of(workload);
      if (known.isPresent()) {
        float value = known.get().floatValue();
        if (++counts[i] == 1) {
          values[i] = value;
        } else if (measure.averaged()) {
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
