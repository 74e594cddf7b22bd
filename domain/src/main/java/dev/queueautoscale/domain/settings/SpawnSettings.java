package dev.queueautoscale.domain.settings;

import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;

/**
 * How the time that a worker takes to boot is estimated.
 *
 * @param fallback the estimate until {@code minSamples} start-ups have been measured
 * @param emaAlpha the weight of the latest start-up in the moving average
 */
public record SpawnSettings(boolean enabled, Duration fallback, int minSamples, double emaAlpha) {
  public SpawnSettings {
    new Rules()
        .notNegative(fallback, "fallback_seconds")
        .require(minSamples >= 1, "min_samples", "must be at least 1")
        .require(emaAlpha > 0 && emaAlpha <= 1, "ema_alpha", "must be above 0 and at most 1")
        .enforce();
  }
}
