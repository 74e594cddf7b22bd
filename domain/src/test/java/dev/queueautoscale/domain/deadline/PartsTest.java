package dev.queueautoscale.domain.deadline;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.queueautoscale.domain.flow.Step;
import dev.queueautoscale.domain.forecast.ArrivalEstimate;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.forecast.LinearRegressionForecaster;
import dev.queueautoscale.domain.forecast.RatePoint;
import dev.queueautoscale.domain.forecast.StandardPolicy;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.sizing.Feed;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.sizing.SizingState;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PartsTest {
  private static final Instant NOW = Feed.START;

  /** A budget of 20 s, a boot of 4 s and jobs of 2 s. */
  private static final Pace PACE = new Pace(20, 4, 2, 1, 0, 0, Tuning.STANDARD);

  @ParameterizedTest
  @CsvSource({"10, 2", "15, 3", "25.5, 5.1", "30, 6", "38, 8"})
  void supplyCountsReadyThenBootingThenNewWorkers(double jobs, double workers) {
    // In 10 s a ready worker picks up 5, one that is ready in 2 s picks up 1 + 4, and a new one 1 +
    // 3.
    assertThat(new Supply(3, List.of(new Supply.Booting(3, 2)), 1, PACE).workersFor(jobs, 10))
        .isCloseTo(workers, within(1e-9));
  }

  @Test
  void aPeakIsHeldForItsTimeInBoundedSpace() {
    PeakHold hold = new PeakHold(List.of());
    for (int second = 0; second < 1000; second++) {
      hold = hold.with(1000 - second, NOW.plusSeconds(second), NOW.plusSeconds(second + 100));
      assertThat(hold.highest()).isBetween(Math.min(1000, 1099 - second), 1200 - second);
      assertThat(hold.peaks()).hasSizeLessThanOrEqualTo(32);
    }
  }

  @Test
  void theLongerAQueueStaysEmptyTheLessWorkIsAssumed() {
    Step unseen = new Step(1, 0, 0, 0, 0, 0, false, false);
    assertThat(
            IntStream.of(1000, 60, 30, 1, 0)
                .mapToObj(quiet -> IdleProbe.intake(unseen, 100, 90, quiet, PACE).busySeconds()))
        .isSorted()
        .startsWith(0.0)
        .endsWith(100.0);
    assertThat(
            IdleProbe.intake(new Step(1, 7, 0, 0, 0, 0, true, false), 100, 90, 0, PACE)
                .busySeconds())
        .isEqualTo(7);
  }

  @Test
  void theForecasterGetsAtMostThirtyMeasuredPointsThatSpanTheHistory() {
    RateHistory rates = RateHistory.NONE;
    Feed feed = new Feed(Feed.settings(Strategy.HYBRID, 0, 1));
    for (int second = 1; second <= 2000; second++) {
      feed.see(second, 0, Feed.waiting(1, 0));
      rates = rates.with(new Intake(1, second, 0), feed.measured(), 0, PACE, ofSeconds(900));
    }
    List<RatePoint> given = new ArrayList<>();
    ArrivalEstimate estimate =
        rates.estimate(
            PACE,
            new ForecastSettings(
                (history, horizon) -> {
                  given.addAll(history);
                  return new LinearRegressionForecaster().forecast(history, horizon);
                },
                StandardPolicy.MODERATE,
                ofSeconds(60),
                ofSeconds(900)));

    assertThat(given).hasSize(30);
    assertThat(given.get(29).timestamp() - given.get(0).timestamp()).isEqualTo(870);
    assertThat(given.get(29).rate() - given.get(0).rate()).isEqualTo(435);
    assertThat(estimate.source()).startsWith("forecast_blended: ").endsWith("R²=1.00");
  }

  @Test
  void anOverdueBacklogAsksForAFiniteNumberThatGrowsWithJobTime() {
    assertThat(
            DoubleStream.of(0.05, 2, 60)
                .mapToObj(
                    seconds ->
                        new Feed(Feed.settings(Strategy.DEADLINE, 0, 5000))
                            .see(0, 0, Feed.waiting(100, 90), Feed.jobsOf(seconds))
                            .target()))
        .isSorted()
        .startsWith(1)
        .endsWith(100);
  }

  @Test
  void anInheritedPoolIsNotShrunkForLackOfHistory() {
    Feed feed = new Feed(Feed.settings(Strategy.DEADLINE, 0, 50));
    assertThat(
            IntStream.range(0, 60).map(second -> feed.see(second, 20, Feed.waiting(0, 0)).target()))
        .containsOnly(20);
  }

  @ParameterizedTest
  @CsvSource({"5, 5, 0", "5, 5, 30", "3, 5, 0", "12, 12, 0"})
  void jobsThatCameAtOnceGetNoMoreThanAWorkerEachHoweverSlowTheBoot(int first, int jobs, int age) {
    WorkloadSettings base = Feed.settings(Strategy.DEADLINE, 0, 50);
    Feed feed =
        new Feed(
            base.withSla(base.sla().withTarget(ofSeconds(10)))
                .withSpawn(new SpawnSettings(true, ofSeconds(15), 5, 0.2)));
    int workers = 0;
    int most = 0;
    for (int second = 0; second < 15; second++) {
      workers =
          feed.see(second, workers, Feed.waiting(second == 0 ? first : jobs, age + second))
              .target();
      most = Math.max(most, workers);
    }
    assertThat(most).isBetween(jobs / 2, jobs + 1);
  }

  @Test
  void prewarmingRemembersThroughABootThatLooksQuicker() {
    WorkloadSettings base = Feed.settings(Strategy.DEADLINE, 0, 50);
    Optional<SizingState> state = Optional.empty();
    for (int second = 0; second <= 610; second++) {
      Duration boot = ofSeconds(second == 600 ? 1 : 45);
      Observation seen =
          new Observation(
              NOW.plusSeconds(second),
              "jobs",
              WorkerCounts.of(2),
              Optional.of(Feed.counted(0, 0, 1, second, 0)),
              Samples.NONE);
      state =
          new Sizer(base.withSpawn(new SpawnSettings(true, boot, 5, 0.2)))
              .size(state, seen)
              .state();
    }
    assertThat(state.orElseThrow().deadline().orElseThrow().prewarming().rhythms().get(0).bins())
        .hasSize(40);
  }
}
