package dev.queueautoscale.domain.forecast;

import dev.queueautoscale.domain.forecast.BacklogWindow.Snapshot;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Arrivals are what is processed plus what piles up, corrected by the forecast. */
public final class ArrivalRateEstimator {
  private static final double NO_HISTORY_CONFIDENCE = 0.3;
  private static final double MIN_SPAN_SECONDS = 1;
  private static final double MIN_PAIR_SECONDS = 0.001;

  private ArrivalRateEstimator() {}

  /** Estimates from a window of backlogs and the jobs finished per second. */
  public static ArrivalEstimate estimate(
      BacklogWindow window, double processingRate, ForecastSettings settings) {
    List<Snapshot> snapshots = window.snapshots();
    if (snapshots.size() < 2) {
      return new ArrivalEstimate(processingRate, NO_HISTORY_CONFIDENCE, "no_history");
    }
    Snapshot first = snapshots.get(0);
    Snapshot last = snapshots.get(snapshots.size() - 1);
    double span = Seconds.between(first.at(), last.at());
    if (span < MIN_SPAN_SECONDS) {
      return new ArrivalEstimate(processingRate, NO_HISTORY_CONFIDENCE, "interval_too_short");
    }

    List<RatePoint> history = new ArrayList<>(snapshots.size());
    double weightedGrowth = 0;
    double totalWeight = 0;
    for (int i = 1; i < snapshots.size(); i++) {
      Snapshot before = snapshots.get(i - 1);
      Snapshot after = snapshots.get(i);
      double interval = Seconds.between(before.at(), after.at());
      if (interval >= MIN_PAIR_SECONDS) {
        double growth = (double) (after.backlog() - before.backlog()) / interval;
        // Each pair outweighs all earlier ones together, so a turn shows at once.
        double weight = Math.scalb(1.0, i);
        weightedGrowth += weight * growth;
        totalWeight += weight;
        history.add(new RatePoint(Seconds.unix(after.at()), Math.max(0, processingRate + growth)));
      }
    }
    double growth = weightedGrowth / totalWeight;
    ArrivalEstimate observed =
        new ArrivalEstimate(
            Math.max(0, processingRate + growth),
            confidence(span, snapshots.size() - 1, Math.abs(last.backlog() - first.backlog())),
            "estimated: processing="
                + Figures.twoPlaces(processingRate)
                + "/s + growth="
                + Figures.twoPlaces(growth)
                + "/s");
    return ForecastBlend.apply(observed, Collections.unmodifiableList(history), settings);
  }

  private static double confidence(double spanSeconds, int pairs, long backlogChange) {
    double count = 0.8 + 0.2 * Math.min(pairs / 3.0, 1);
    double change = backlogChange < 3 ? 0.6 : 0.7 + 0.3 * Math.min((double) backlogChange / 10, 1);
    return spanQuality(spanSeconds) * count * change;
  }

  private static double spanQuality(double seconds) {
    if (seconds >= 5 && seconds <= 30) {
      return 0.9;
    }
    return seconds >= 2 && seconds <= 60 ? 0.7 : 0.5;
  }
}
