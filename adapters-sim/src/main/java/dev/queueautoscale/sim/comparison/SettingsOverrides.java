package dev.queueautoscale.sim.comparison;

import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.validation.InvalidSettingsException;
import dev.queueautoscale.formats.text.BadInputException;
import java.time.Duration;
import java.util.Optional;

/** What the options of {@code simulate} change in a workload's settings. */
public record SettingsOverrides(
    Optional<Integer> min, Optional<Integer> max, Optional<Duration> boot) {
  private static final int MOST_WORKERS_UNCONFIGURED = 1000;

  /** What to start from when there is no config. */
  public static WorkloadSettings unconfigured() {
    WorkloadSettings base = Profile.BALANCED.settings();
    return base.withWorkers(base.workers().withBounds(0, MOST_WORKERS_UNCONFIGURED));
  }

  public WorkloadSettings applyTo(WorkloadSettings base) {
    WorkerSettings workers = base.workers();
    SpawnSettings spawn = base.spawn();
    Duration fallback = boot.orElse(spawn.fallback());
    try {
      return base.withWorkers(
              workers.withBounds(min.orElse(workers.min()), max.orElse(workers.max())))
          .withSpawn(
              new SpawnSettings(spawn.enabled(), fallback, spawn.minSamples(), spawn.emaAlpha()));
    } catch (InvalidSettingsException e) {
      throw new BadInputException("--min and --max don't fit: " + e.getMessage());
    }
  }
}
