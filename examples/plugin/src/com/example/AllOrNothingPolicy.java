package com.example;

import dev.queueautoscale.domain.forecast.ForecastPolicy;
import jakarta.inject.Inject;
import jakarta.inject.Named;

/** Believes a forecast wholly if it fits well enough, and otherwise not at all. */
public final class AllOrNothingPolicy implements ForecastPolicy {
  private final double minFit;

  @Inject
  AllOrNothingPolicy(@Named("minFit") double minFit) {
    this.minFit = minFit;
  }

  @Override
  public double minRSquared() {
    return minFit;
  }

  @Override
  public double forecastWeight() {
    return 1;
  }
}
