package dev.queueautoscale.domain.forecast;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArrivalRateEstimatorTest {
  private static final Instant START = Instant.ofEpochSecond(1_800_000_000);
  private static final Forecaster EXAMPLE =
      (history, horizon) -> new ForecastResult(12.4, 0.87, 0.07, history.size(), true);

  /** Grows by 3.2 jobs/s. */
  private static final BacklogWindow CLIMBING = window(5, 0, 16, 32, 48, 64, 80);

  private static BacklogWindow window(double everySeconds, long... backlogs) {
    BacklogWindow window = BacklogWindow.EMPTY;
    for (int i = 0; i < backlogs.length; i++) {
      window = window.with(START.plus(Seconds.duration(everySeconds * i)), backlogs[i]);
    }
    return window;
  }

  private static ArrivalEstimate estimate(
      BacklogWindow window, Forecaster forecaster, ForecastPolicy policy) {
    return ArrivalRateEstimator.estimate(
        window, 5, new ForecastSettings(forecaster, policy, ofSeconds(60), ofSeconds(300)));
  }

  private static ArrivalEstimate observed(BacklogWindow window) {
    return estimate(window, EXAMPLE, StandardPolicy.DISABLED);
  }

  @ParameterizedTest
  @CsvSource({"MODERATE, 10.3", "HINT, 9.46", "AGGRESSIVE, 11.56", "DISABLED, 8.2"})
  void blendsByThePolicyAndLeavesConfidenceAlone(StandardPolicy policy, double rate) {
    ArrivalEstimate estimate = estimate(CLIMBING, EXAMPLE, policy);
    assertThat(estimate.rate()).isCloseTo(rate, within(1e-9));
    assertThat(estimate.confidence()).isCloseTo(0.9, within(1e-9));
  }

  @Test
  void namesTheBlendInItsSource() {
    assertThat(estimate(CLIMBING, EXAMPLE, StandardPolicy.MODERATE).source())
        .isEqualTo("forecast_blended: observed=8.20/s forecast=12.40/s R²=0.87");
  }

  @ParameterizedTest
  @CsvSource({"HINT, 0.8", "MODERATE, 0.6", "AGGRESSIVE, 0.4"})
  void opensTheGateAtExactlyThePolicysFit(StandardPolicy policy, double fit) {
    assertThat(estimate(CLIMBING, (h, t) -> new ForecastResult(20, fit, 0, 5, true), policy).rate())
        .isGreaterThan(9);
    assertThat(
            estimate(CLIMBING, (h, t) -> new ForecastResult(20, fit - 0.001, 0, 5, true), policy))
        .isEqualTo(observed(CLIMBING));
  }

  @Test
  void ignoresForecastsThatAreInsufficientOrNotNumbers() {
    for (ForecastResult useless :
        List.of(
            new ForecastResult(20, 1, 0, 2, false),
            new ForecastResult(Double.NaN, 1, 0, 5, true),
            new ForecastResult(Double.POSITIVE_INFINITY, 1, 0, 5, true),
            new ForecastResult(20, Double.NaN, 0, 5, true))) {
      assertThat(estimate(CLIMBING, (h, t) -> useless, StandardPolicy.AGGRESSIVE))
          .isEqualTo(observed(CLIMBING));
    }
  }

  @Test
  void survivesAForecasterThatThrows() {
    ArrivalEstimate estimate =
        estimate(
            CLIMBING,
            (h, t) -> {
              throw new NoClassDefFoundError("gone");
            },
            StandardPolicy.MODERATE);
    assertThat(estimate.rate()).isCloseTo(8.2, within(1e-9));
    assertThat(estimate.source()).contains("the forecast failed");
  }

  @Test
  void handsTheForecasterOnePointPerPairSkippingThoseUnderAMillisecond() {
    List<RatePoint> given = new ArrayList<>();
    BacklogWindow window =
        window(5, 100, 110, 10).with(START.plusSeconds(10).plusNanos(500_000), 500);
    estimate(
        window,
        (history, horizon) -> {
          given.addAll(history);
          return ForecastResult.insufficientData();
        },
        StandardPolicy.MODERATE);
    assertThat(given)
        .containsExactly(new RatePoint(1_800_000_005, 7), new RatePoint(1_800_000_010, 0));
  }

  @Test
  void weighsEachPairTwiceTheOneBefore() {
    assertThat(observed(window(5, 0, 5, 25)).rate())
        .isCloseTo(5 + (2 * 1 + 4 * 4) / 6.0, within(1e-9));
    assertThat(observed(window(5, 500, 0)).rate()).isZero();
  }

  @Test
  void fallsBackOnTheProcessingRateWithoutHistory() {
    assertThat(observed(window(5, 9))).isEqualTo(new ArrivalEstimate(5, 0.3, "no_history"));
    assertThat(observed(window(0.5, 9, 90)))
        .isEqualTo(new ArrivalEstimate(5, 0.3, "interval_too_short"));
  }

  @ParameterizedTest
  @CsvSource({
    "10, 10, 0.9",
    "15, 10, 0.7",
    "1, 10, 0.7",
    "30, 10, 0.5",
    "10, 2, 0.54",
    "10, 5, 0.765"
  })
  void ratesTheWindow(double every, long change, double confidence) {
    assertThat(observed(window(every, 0, 0, 0, change)).confidence())
        .isCloseTo(confidence, within(1e-9));
  }

  @Test
  void trustsASinglePairLess() {
    assertThat(observed(window(5, 0, 10)).confidence()).isCloseTo(0.78, within(1e-9));
  }

  @Test
  void keepsThirtySnapshotsAndFiveMinutes() {
    assertThat(window(1, new long[100]).snapshots()).hasSize(30);
    assertThat(window(100, new long[100]).snapshots()).hasSize(4);
  }
}
