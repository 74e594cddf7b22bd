package dev.queueautoscale.domain.settings;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.flow.SpawnLatency;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.forecast.LinearRegressionForecaster;
import dev.queueautoscale.domain.forecast.StandardPolicy;
import dev.queueautoscale.domain.validation.InvalidSettingsException;
import dev.queueautoscale.domain.validation.Violation;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettingsTest {
  private static List<String> brokenKeys(Runnable construction) {
    try {
      construction.run();
      return List.of();
    } catch (InvalidSettingsException e) {
      return e.violations().stream().map(Violation::key).toList();
    }
  }

  private static ForecastSettings forecast(int horizon, int history) {
    return new ForecastSettings(
        new LinearRegressionForecaster(),
        StandardPolicy.HINT,
        ofSeconds(horizon),
        ofSeconds(history));
  }

  @ParameterizedTest
  @CsvSource({
    "BALANCED, 30, 95, 300, 20, MODERATE, 60, 300, 1, 10, 2",
    "CRITICAL, 10, 99, 120, 20, AGGRESSIVE, 60, 300, 5, 50, 2",
    "HIGH_VOLUME, 20, 95, 300, 50, MODERATE, 60, 300, 3, 40, 2",
    "BURSTY, 60, 90, 600, 20, AGGRESSIVE, 120, 600, 0, 100, 2",
    "BACKGROUND, 300, 95, 900, 20, HINT, 300, 900, 0, 5, 3",
    "EXCLUSIVE, 60, 95, 300, 20, DISABLED, 60, 300, 1, 1, 0"
  })
  void profilesHoldTheirDocumentedValues(
      Profile profile,
      int sla,
      int percentile,
      int window,
      int samples,
      StandardPolicy policy,
      int horizon,
      int history,
      int min,
      int max,
      int boot) {
    WorkloadSettings settings = profile.settings();
    assertThat(settings.sla())
        .isEqualTo(new SlaSettings(ofSeconds(sla), percentile, ofSeconds(window), samples));
    assertThat(settings.forecast())
        .usingRecursiveComparison()
        .isEqualTo(
            new ForecastSettings(
                new LinearRegressionForecaster(), policy, ofSeconds(horizon), ofSeconds(history)));
    assertThat(List.of(settings.workers().min(), settings.workers().max()))
        .containsExactly(min, max);
    assertThat(SpawnLatency.UNKNOWN.estimate(settings.spawn())).isEqualTo(ofSeconds(boot));
  }

  @Test
  void aForecastNeedsAHorizonAndAtLeastAsMuchHistory() {
    assertThat(brokenKeys(() -> forecast(0, 300))).containsExactly("horizon_seconds");
    assertThat(brokenKeys(() -> forecast(60, 59))).containsExactly("history_seconds");
    assertThat(brokenKeys(() -> forecast(60, 60))).isEmpty();
  }

  @Test
  void everyBrokenRuleIsReported() {
    assertThat(brokenKeys(() -> new SlaSettings(Duration.ZERO, 96, ofSeconds(59), 0)))
        .containsExactly("target_seconds", "percentile", "window_seconds", "min_samples");
    assertThat(
            brokenKeys(
                () ->
                    new WorkerSettings(
                        3,
                        2,
                        0,
                        ofSeconds(-1),
                        WorkerSettings.DEFAULT.linger(),
                        Timeouts.NONE,
                        Recycling.NEVER,
                        true,
                        false)))
        .containsExactly("max", "concurrency", "sleep_seconds");
    assertThat(
            brokenKeys(() -> new Timeouts(Optional.of(Duration.ZERO), Optional.of(Duration.ZERO))))
        .containsExactly("shutdown_timeout_seconds", "max_job_seconds");
    assertThat(brokenKeys(() -> new SpawnSettings(true, ofSeconds(-1), 0, 0)))
        .containsExactly("fallback_seconds", "min_samples", "ema_alpha");
  }

  @Test
  void anExclusivePoolHasExactlyOneWorker() {
    assertThat(
            brokenKeys(
                () ->
                    new WorkerSettings(
                        0,
                        2,
                        1,
                        Duration.ZERO,
                        WorkerSettings.DEFAULT.linger(),
                        Timeouts.NONE,
                        Recycling.NEVER,
                        true,
                        true)))
        .containsExactly("min", "max");
  }
}
