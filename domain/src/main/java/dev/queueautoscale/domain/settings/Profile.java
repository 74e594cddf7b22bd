package dev.queueautoscale.domain.settings;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.forecast.ForecastPolicy;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.forecast.LinearRegressionForecaster;
import dev.queueautoscale.domain.forecast.StandardPolicy;
import java.util.List;

/** Ready-made settings for the common kinds of queue. */
public enum Profile {
  BALANCED,
  CRITICAL,
  HIGH_VOLUME,
  BURSTY,
  BACKGROUND,
  EXCLUSIVE;

  /** This profile, with the defaults for whatever profiles leave open. */
  public WorkloadSettings settings() {
    return settings(Strategy.DEADLINE, WorkerSettings.DEFAULT, ScalingSettings.DEFAULT);
  }

  /** This profile, keeping from {@code base} whatever profiles leave open, schedules aside. */
  public WorkloadSettings over(WorkloadSettings base) {
    return settings(base.strategy(), base.workers(), base.scaling()).withSharing(base.sharing());
  }

  private WorkloadSettings settings(
      Strategy strategy, WorkerSettings base, ScalingSettings scaling) {
    return new WorkloadSettings(
        strategy,
        sla(),
        workers(base),
        spawn(),
        forecast(),
        scaling,
        SharingSettings.DEFAULT,
        List.of());
  }

  private SlaSettings sla() {
    return switch (this) {
      case BALANCED -> new SlaSettings(ofSeconds(30), 95, ofSeconds(300), 20);
      case CRITICAL -> new SlaSettings(ofSeconds(10), 99, ofSeconds(120), 20);
      case HIGH_VOLUME -> new SlaSettings(ofSeconds(20), 95, ofSeconds(300), 50);
      case BURSTY -> new SlaSettings(ofSeconds(60), 90, ofSeconds(600), 20);
      case BACKGROUND -> new SlaSettings(ofSeconds(300), 95, ofSeconds(900), 20);
      case EXCLUSIVE -> new SlaSettings(ofSeconds(60), 95, ofSeconds(300), 20);
    };
  }

  private WorkerSettings workers(WorkerSettings base) {
    return switch (this) {
      case BALANCED -> pool(1, 10, base);
      case CRITICAL -> pool(5, 50, base);
      case HIGH_VOLUME -> pool(3, 40, base);
      case BURSTY -> pool(0, 100, base);
      case BACKGROUND -> pool(0, 5, base);
      case EXCLUSIVE -> pool(1, 1, base);
    };
  }

  private WorkerSettings pool(int min, int max, WorkerSettings base) {
    return new WorkerSettings(
        min,
        max,
        base.concurrency(),
        base.sleep(),
        base.linger(),
        base.timeouts(),
        base.recycling(),
        base.findLimit(),
        this == EXCLUSIVE);
  }

  private SpawnSettings spawn() {
    return switch (this) {
      case BALANCED, HIGH_VOLUME, BURSTY -> new SpawnSettings(true, ofSeconds(2), 5, 0.2);
      case CRITICAL -> new SpawnSettings(true, ofSeconds(2), 3, 0.3);
      case BACKGROUND -> new SpawnSettings(true, ofSeconds(3), 5, 0.2);
      case EXCLUSIVE -> new SpawnSettings(false, ofSeconds(2), 5, 0.2);
    };
  }

  private ForecastSettings forecast() {
    return switch (this) {
      case BALANCED, HIGH_VOLUME -> regression(StandardPolicy.MODERATE, 60, 300);
      case CRITICAL -> regression(StandardPolicy.AGGRESSIVE, 60, 300);
      case BURSTY -> regression(StandardPolicy.AGGRESSIVE, 120, 600);
      case BACKGROUND -> regression(StandardPolicy.HINT, 300, 900);
      case EXCLUSIVE -> regression(StandardPolicy.DISABLED, 60, 300);
    };
  }

  private static ForecastSettings regression(
      ForecastPolicy policy, int horizonSeconds, int historySeconds) {
    return new ForecastSettings(
        new LinearRegressionForecaster(),
        policy,
        ofSeconds(horizonSeconds),
        ofSeconds(historySeconds));
  }
}
