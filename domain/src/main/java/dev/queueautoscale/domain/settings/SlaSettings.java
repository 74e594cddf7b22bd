package dev.queueautoscale.domain.settings;

import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;
import java.util.Set;

/**
 * The promise: {@code percentile} percent of jobs are picked up within {@code target}.
 *
 * @param window how far back the measured percentile looks
 * @param minSamples pickups needed before the measured percentile counts
 */
public record SlaSettings(Duration target, int percentile, Duration window, int minSamples) {
  private static final Set<Integer> PERCENTILES = Set.of(50, 75, 90, 95, 99);

  /** No more pickup samples than this are kept, so no more can be required. */
  public static final int MAX_SAMPLES = 1000;

  public SlaSettings {
    new Rules()
        .positive(target, "target_seconds")
        .require(PERCENTILES.contains(percentile), "percentile", "must be 50, 75, 90, 95 or 99")
        .require(window.toSeconds() >= 60, "window_seconds", "must be at least 60")
        .between(minSamples, 1, MAX_SAMPLES, "min_samples")
        .enforce();
  }

  public SlaSettings withTarget(Duration other) {
    return new SlaSettings(other, percentile, window, minSamples);
  }
}
