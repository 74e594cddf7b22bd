package dev.queueautoscale.config;

import dev.queueautoscale.domain.forecast.ForecastPolicy;
import dev.queueautoscale.domain.forecast.Forecaster;
import dev.queueautoscale.domain.forecast.LinearRegressionForecaster;
import dev.queueautoscale.domain.forecast.StandardPolicy;
import dev.queueautoscale.formats.text.Names;

/** The names by which a config refers to forecasters and policies. */
public final class ShortNames {
  static final String LINEAR_REGRESSION = "linear-regression";

  private ShortNames() {}

  public static String of(Forecaster forecaster) {
    return forecaster instanceof LinearRegressionForecaster
        ? LINEAR_REGRESSION
        : forecaster.getClass().getName();
  }

  public static String of(ForecastPolicy policy) {
    return policy instanceof StandardPolicy standard
        ? Names.of(standard)
        : policy.getClass().getName();
  }
}
