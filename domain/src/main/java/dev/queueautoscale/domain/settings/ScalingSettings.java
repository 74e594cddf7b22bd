package dev.queueautoscale.domain.settings;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;

/**
 * The tuning of the hybrid strategy.
 *
 * @param minArrivalRateConfidence below this, the processing rate stands in for the estimate
 * @param cooldown how long after a change the opposite change must wait
 */
public record ScalingSettings(double minArrivalRateConfidence, Duration cooldown) {
  public static final Bounds MIN_CONFIDENCE = Bounds.between("min_arrival_rate_confidence", 0, 1);
  public static final Bounds COOLDOWN = Bounds.atLeast("cooldown_seconds", 0);

  public static final ScalingSettings DEFAULT = new ScalingSettings(0.5, ofSeconds(60));

  public ScalingSettings {
    new Rules().check(MIN_CONFIDENCE, minArrivalRateConfidence).check(COOLDOWN, cooldown).enforce();
  }
}
