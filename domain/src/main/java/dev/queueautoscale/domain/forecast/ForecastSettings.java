package dev.queueautoscale.domain.forecast;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;

/** How one workload is forecast. It is an argument of each estimate, so none inherits another's. */
public record ForecastSettings(
    Forecaster forecaster, ForecastPolicy policy, Duration horizon, Duration history) {
  public static final Bounds HORIZON = Bounds.positive("horizon_seconds");
  public static final Bounds HISTORY = Bounds.positive("history_seconds");

  public ForecastSettings {
    new Rules()
        .require(
            policy.forecastWeight() >= 0 && policy.forecastWeight() <= 1,
            "policy",
            "must have a forecastWeight() from 0 to 1")
        .check(HORIZON, horizon)
        .require(
            history.compareTo(horizon) >= 0,
            HISTORY.key(),
            "("
                + Seconds.text(history)
                + ") must be at least horizon_seconds ("
                + Seconds.text(horizon)
                + ")")
        .enforce();
  }
}
