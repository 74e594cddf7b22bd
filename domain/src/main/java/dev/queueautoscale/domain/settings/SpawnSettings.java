package dev.queueautoscale.domain.settings;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;

/**
 * How the time that a worker takes to boot is estimated.
 *
 * @param fallback the estimate until {@code minSamples} start-ups have been measured
 * @param emaAlpha the weight of the latest start-up in the moving average
 */
public record SpawnSettings(boolean enabled, Duration fallback, int minSamples, double emaAlpha) {
  public static final Bounds FALLBACK = Bounds.atLeast("fallback_seconds", 0);
  public static final Bounds MIN_SAMPLES = Bounds.atLeast("min_samples", 1);
  public static final Bounds EMA_ALPHA = Bounds.weight("ema_alpha");

  public SpawnSettings {
    new Rules()
        .check(FALLBACK, fallback)
        .check(MIN_SAMPLES, minSamples)
        .check(EMA_ALPHA, emaAlpha)
        .enforce();
  }
}
