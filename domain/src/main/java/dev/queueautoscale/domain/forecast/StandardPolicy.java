package dev.queueautoscale.domain.forecast;

/** The built-in forecast policies. */
public enum StandardPolicy implements ForecastPolicy {
  /** No R² reaches 1.1, so the gate never opens. */
  DISABLED(1.1, 0),
  HINT(0.8, 0.3),
  MODERATE(0.6, 0.5),
  AGGRESSIVE(0.4, 0.8);

  private final double minRSquared;
  private final double forecastWeight;

  StandardPolicy(double minRSquared, double forecastWeight) {
    this.minRSquared = minRSquared;
    this.forecastWeight = forecastWeight;
  }

  @Override
  public double minRSquared() {
    return minRSquared;
  }

  @Override
  public double forecastWeight() {
    return forecastWeight;
  }
}
