package dev.queueautoscale.domain.prewarm;

import static dev.queueautoscale.domain.tuning.Constant.PERIOD_DIP;
import static dev.queueautoscale.domain.tuning.Constant.PERIOD_LIKENESS;
import static dev.queueautoscale.domain.tuning.Constant.PERIOD_NEAR_BEST;

import dev.queueautoscale.domain.tuning.Tuning;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the period of a load by its autocorrelation. */
final class Periods {
  private static final int SHORTEST_LAG = 4;

  /** Fewer bins than this in common can match by chance. */
  private static final int FEWEST_OVERLAPPING = 20;

  private Periods() {}

  /** The period in bins, or 0 if the load has none. */
  static int find(List<Double> bins, Tuning tuning) {
    // The square root evens out bursts of different sizes.
    double[] load = bins.stream().mapToDouble(Math::sqrt).toArray();
    int longest = (load.length - FEWEST_OVERLAPPING) / 2;
    if (longest < SHORTEST_LAG) {
      return 0;
    }
    double[] likeness =
        IntStream.rangeClosed(0, 2 * longest).mapToDouble(lag -> correlation(load, lag)).toArray();
    double[] score = new double[longest + 2];
    double lowest = 1;
    for (int lag = 1; lag <= longest; lag++) {
      lowest = Math.min(lowest, likeness[lag]);
      double both = Math.min(likeness[lag], likeness[2 * lag]);
      score[lag] =
          lag >= SHORTEST_LAG
                  && both >= tuning.of(PERIOD_LIKENESS)
                  && both - lowest >= tuning.of(PERIOD_DIP)
              ? both
              : 0;
    }
    double best = Arrays.stream(score).max().orElse(0);
    // The longest lag may be only the foot of a peak that lies beyond it.
    return IntStream.range(SHORTEST_LAG, longest)
        .filter(
            lag ->
                score[lag] > 0
                    && score[lag] >= tuning.of(PERIOD_NEAR_BEST) * best
                    && score[lag] >= score[lag + 1])
        .findFirst()
        .orElse(0);
  }

  private static double correlation(double[] load, int lag) {
    int n = load.length - lag;
    double sumA = 0;
    double sumB = 0;
    double sumAa = 0;
    double sumBb = 0;
    double sumAb = 0;
    for (int i = 0; i < n; i++) {
      double a = load[i];
      double b = load[i + lag];
      sumA += a;
      sumB += b;
      sumAa += a * a;
      sumBb += b * b;
      sumAb += a * b;
    }
    double spread = (sumAa - sumA * sumA / n) * (sumBb - sumB * sumB / n);
    return spread > 1e-9 ? (sumAb - sumA * sumB / n) / Math.sqrt(spread) : 0;
  }
}
