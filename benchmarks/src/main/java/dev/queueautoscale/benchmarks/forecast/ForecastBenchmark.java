package dev.queueautoscale.benchmarks.forecast;

import dev.queueautoscale.benchmarks.AverageTimeBenchmark;
import dev.queueautoscale.domain.forecast.ArrivalEstimate;
import dev.queueautoscale.domain.forecast.ArrivalRateEstimator;
import dev.queueautoscale.domain.forecast.BacklogWindow;
import dev.queueautoscale.domain.forecast.ForecastResult;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.forecast.RatePoint;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** The regression beside Commons Math's, and the whole estimate, on a noisy ramp of n points. */
@OutputTimeUnit(TimeUnit.NANOSECONDS)
public class ForecastBenchmark extends AverageTimeBenchmark {
  @Param({"5", "10", "30"})
  public int n;

  private final ForecastSettings settings = Profile.BALANCED.settings().forecast();
  private final List<RatePoint> history = new ArrayList<>();
  private BacklogWindow window = BacklogWindow.EMPTY;

  @Setup
  public void ramp() {
    Random random = new Random(1);
    for (int i = 0; i < n; i++) {
      Instant at = Instant.ofEpochSecond(1_800_000_000L + 5L * i);
      history.add(new RatePoint(Seconds.unix(at), 5 + 0.5 * i + random.nextDouble()));
      window = window.with(at, 10L * i * i + random.nextInt(5));
    }
  }

  @Benchmark
  public ForecastResult regression() {
    return settings.forecaster().forecast(history, settings.horizon());
  }

  @Benchmark
  public ForecastResult commonsMath() {
    SimpleRegression regression = new SimpleRegression();
    for (RatePoint point : history) {
      regression.addData(point.timestamp(), point.rate());
    }
    double projected =
        regression.predict(history.get(n - 1).timestamp() + Seconds.of(settings.horizon()));
    return new ForecastResult(
        Math.max(0, projected), regression.getRSquare(), regression.getSlope(), n, true);
  }

  @Benchmark
  public ArrivalEstimate estimate() {
    return ArrivalRateEstimator.estimate(window, 5, settings);
  }
}
