package dev.queueautoscale.domain.forecast;

import java.time.Duration;
import java.util.List;

/** Says what the arrival rate will be. A {@link ForecastPolicy} says how far to believe it. */
public interface Forecaster {
  /**
   * Runs on the control loop, so it must return quickly.
   *
   * @param history at most 30 points, oldest first
   * @param horizon how far past the last point to project
   */
  ForecastResult forecast(List<RatePoint> history, Duration horizon);
}
