package dev.queueautoscale.domain.forecast;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.apache.commons.math3.stat.regression.SimpleRegression;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LinearRegressionForecasterTest {
  private static final Duration MINUTE = ofSeconds(60);
  private final Forecaster forecaster = new LinearRegressionForecaster();

  private static List<RatePoint> line(double start, int points, double first, double step) {
    return IntStream.range(0, points)
        .mapToObj(i -> new RatePoint(start + 5 * i, first + step * i))
        .toList();
  }

  @Test
  void needsFivePoints() {
    assertThat(forecaster.forecast(line(0, 4, 1, 1), MINUTE))
        .isEqualTo(ForecastResult.insufficientData());
    assertThat(forecaster.forecast(line(0, 5, 1, 1), MINUTE).hasSufficientData()).isTrue();
  }

  @ParameterizedTest
  @ValueSource(ints = {5, 6, 10, 29, 30})
  void projectsAPerfectRampExactlyAtUnixTime(int points) {
    ForecastResult expected =
        new ForecastResult(10 + 2.5 * (points - 1) + 30, 1, 0.5, points, true);
    assertThat(forecaster.forecast(line(0, points, 10, 2.5), MINUTE)).isEqualTo(expected);
    assertThat(forecaster.forecast(line(1.8e9, points, 10, 2.5), MINUTE)).isEqualTo(expected);
  }

  @Test
  void givesTheMeanWhenAllTimestampsAreTheSame() {
    List<RatePoint> history =
        IntStream.rangeClosed(1, 5).mapToObj(i -> new RatePoint(1.8e9, i)).toList();
    assertThat(forecaster.forecast(history, MINUTE))
        .isEqualTo(new ForecastResult(3, 1, 0, 5, true));
  }

  @Test
  void fitsAFlatRatePerfectly() {
    assertThat(forecaster.forecast(line(1.8e9, 7, 4.2, 0), MINUTE))
        .isEqualTo(new ForecastResult(4.2, 1, 0, 7, true));
  }

  @Test
  void neverProjectsANegativeRate() {
    ForecastResult result = forecaster.forecast(line(1.8e9, 5, 20, -5), MINUTE);
    assertThat(result.projectedRate()).isZero();
    assertThat(result.slope()).isEqualTo(-1);
  }

  @Test
  void agreesWithCommonsMath() {
    for (int seed = 0; seed < 5000; seed++) {
      Random random = new Random(seed);
      double start = random.nextBoolean() ? 0 : 1.8e9 * random.nextDouble();
      double scale = Math.pow(10, random.nextInt(-1, 6));
      double trend = random.nextGaussian() / 100;
      List<RatePoint> history = new ArrayList<>();
      SimpleRegression reference = new SimpleRegression();
      double at = start;
      for (int left = random.nextInt(5, 31); left > 0; left--) {
        at += random.nextDouble(0.5, 10);
        double rate = scale * Math.abs(3 + trend * (at - start) + random.nextGaussian());
        history.add(new RatePoint(at, rate));
        reference.addData(at - start, rate);
      }
      int horizon = random.nextInt(1, 600);

      ForecastResult result = forecaster.forecast(history, ofSeconds(horizon));

      double projected = Math.max(0, reference.predict(at - start + horizon));
      assertThat(result.projectedRate())
          .as("seed %d", seed)
          .isCloseTo(projected, within(1e-9 * scale));
      assertThat(result.slope())
          .as("seed %d", seed)
          .isCloseTo(reference.getSlope(), within(1e-9 * scale));
      assertThat(result.rSquared())
          .as("seed %d", seed)
          .isCloseTo(reference.getRSquare(), within(1e-9))
          .isBetween(0.0, 1.0);
    }
  }
}
