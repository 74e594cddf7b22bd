package dev.queueautoscale.domain.forecast;

import dev.queueautoscale.domain.text.Figures;
import java.util.List;
import java.util.Objects;

/** Mixes a forecast into an observed rate, if it passes the policy's gate. */
public final class ForecastBlend {
  private ForecastBlend() {}

  public static ArrivalEstimate apply(
      ArrivalEstimate observed, List<RatePoint> history, ForecastSettings settings) {
    try {
      return blend(observed, history, settings);
    } catch (Throwable e) {
      // A broken plugin costs the forecast, not the scaling.
      Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
      return new ArrivalEstimate(
          observed.rate(),
          observed.confidence(),
          observed.source() + " (the forecast failed: " + cause.getClass().getName() + ")");
    }
  }

  private static ArrivalEstimate blend(
      ArrivalEstimate observed, List<RatePoint> history, ForecastSettings settings) {
    ForecastResult forecast = settings.forecaster().forecast(history, settings.horizon());
    double weight = settings.policy().forecastWeight();
    double blended = weight * forecast.projectedRate() + (1 - weight) * observed.rate();
    boolean trusted =
        forecast.hasSufficientData()
            && forecast.rSquared() >= settings.policy().minRSquared()
            && Double.isFinite(blended);
    if (!trusted) {
      return observed;
    }
    String source =
        "forecast_blended: observed="
            + Figures.twoPlaces(observed.rate())
            + "/s forecast="
            + Figures.twoPlaces(forecast.projectedRate())
            + "/s R²="
            + Figures.twoPlaces(forecast.rSquared());
    return new ArrivalEstimate(
        Math.max(0, blended), observed.confidence(), source, observed.rate());
  }
}
