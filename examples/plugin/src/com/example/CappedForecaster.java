package com.example;

import dev.queueautoscale.domain.forecast.ForecastResult;
import dev.queueautoscale.domain.forecast.Forecaster;
import dev.queueautoscale.domain.forecast.LinearRegressionForecaster;
import dev.queueautoscale.domain.forecast.RatePoint;
import jakarta.inject.Inject;
import jakarta.inject.Named;
import java.time.Duration;
import java.util.List;

/** Follows the trend, but never past the rate that the producer is known to be limited to. */
public final class CappedForecaster implements Forecaster {
  private final Forecaster trend;
  private final double maxRate;

  @Inject
  CappedForecaster(LinearRegressionForecaster trend, @Named("maxRate") double maxRate) {
    this.trend = trend;
    this.maxRate = maxRate;
  }

  @Override
  public ForecastResult forecast(List<RatePoint> history, Duration horizon) {
    ForecastResult line = trend.forecast(history, horizon);
    return new ForecastResult(
        Math.min(maxRate, line.projectedRate()),
        line.rSquared(),
        line.slope(),
        line.sampleCount(),
        line.hasSufficientData());
  }
}
