package dev.queueautoscale.domain.forecast;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.List;

/**
 * Ordinary least squares over (timestamp, rate).
 *
 * <p>The textbook sums square the timestamps, and at Unix time (1.8e9² ≈ 3e18) a double has no
 * digits left for their spread. Both coordinates are therefore taken relative to the latest point.
 * That leaves the line unchanged, and lets one pass give the fit and its R².
 */
public final class LinearRegressionForecaster implements Forecaster {
  public static final int MIN_SAMPLES = 5;
  private static final double DEGENERATE = 1e-12;

  @Override
  public ForecastResult forecast(List<RatePoint> history, Duration horizon) {
    int n = history.size();
    if (n < MIN_SAMPLES) {
      return ForecastResult.insufficientData();
    }
    RatePoint latest = history.get(n - 1);
    double sumX = 0;
    double sumY = 0;
    double sumXx = 0;
    double sumXy = 0;
    double sumYy = 0;
    for (RatePoint point : history) {
      double x = point.timestamp() - latest.timestamp();
      double y = point.rate() - latest.rate();
      sumX += x;
      sumY += y;
      sumXx += x * x;
      sumXy += x * y;
      sumYy += y * y;
    }
    double meanX = sumX / n;
    double meanY = sumY / n;
    double meanRate = latest.rate() + meanY;
    double timeSpread = sumXx - sumX * meanX;
    if (timeSpread < DEGENERATE) {
      return new ForecastResult(Math.max(0, meanRate), 1, 0, n, true);
    }
    double covariance = sumXy - sumX * meanY;
    double slope = covariance / timeSpread;
    double totalSquares = sumYy - sumY * meanY;
    // For a least-squares line, 1 - ssRes / ssTot equals the explained share of ssTot.
    double rSquared =
        totalSquares < DEGENERATE ? 1 : Math.min(1, slope * covariance / totalSquares);
    double projected = meanRate + slope * (Seconds.of(horizon) - meanX);
    return new ForecastResult(Math.max(0, projected), rSquared, slope, n, true);
  }
}
