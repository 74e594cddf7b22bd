package dev.queueautoscale.domain.forecast;

/**
 * A projection and how well it fits its history.
 *
 * @param projectedRate jobs per second at the horizon
 * @param rSquared from 0 to 1; the policy's gate sees nothing else, so it must be honest
 * @param slope jobs per second, per second
 */
public record ForecastResult(
    double projectedRate,
    double rSquared,
    double slope,
    int sampleCount,
    boolean hasSufficientData) {
  private static final ForecastResult INSUFFICIENT = new ForecastResult(0, 0, 0, 0, false);

  public static ForecastResult insufficientData() {
    return INSUFFICIENT;
  }
}
