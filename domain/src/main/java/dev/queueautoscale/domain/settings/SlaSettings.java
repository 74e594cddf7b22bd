package dev.queueautoscale.domain.settings;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;

/**
 * The promise: {@code percentile} percent of jobs are picked up within {@code target}.
 *
 * @param window how far back the measured percentile looks
 * @param minSamples pickups needed before the measured percentile counts
 */
public record SlaSettings(Duration target, int percentile, Duration window, int minSamples) {

  /** No more pickup samples than this are kept, so no more can be required. */
  public static final int MAX_SAMPLES = 1000;

  public static final Bounds TARGET = Bounds.positive("target_seconds");
  public static final Bounds PERCENTILE = Bounds.oneOf("percentile", 50, 75, 90, 95, 99);
  public static final Bounds WINDOW = Bounds.atLeast("window_seconds", 60);
  public static final Bounds MIN_SAMPLES = Bounds.between("min_samples", 1, MAX_SAMPLES);

  public SlaSettings {
    new Rules()
        .check(TARGET, target)
        .check(PERCENTILE, percentile)
        .check(WINDOW, window)
        .check(MIN_SAMPLES, minSamples)
        .enforce();
  }

  public SlaSettings withTarget(Duration other) {
    return new SlaSettings(other, percentile, window, minSamples);
  }
}
