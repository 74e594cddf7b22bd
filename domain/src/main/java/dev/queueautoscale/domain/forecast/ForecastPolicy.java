package dev.queueautoscale.domain.forecast;

/** Says whether, and how far, to believe a forecast. */
public interface ForecastPolicy {
  /** The lowest R² that is trusted. Above 1, no forecast is. */
  double minRSquared();

  /** The forecast's share of the blended rate, from 0 to 1. */
  double forecastWeight();
}
