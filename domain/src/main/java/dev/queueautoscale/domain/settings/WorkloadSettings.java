package dev.queueautoscale.domain.settings;

import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.schedule.Schedule;
import dev.queueautoscale.domain.validation.Rules;
import java.time.Instant;
import java.util.List;

/**
 * All that sizing is told about one workload.
 *
 * @param schedules the first that covers a moment sets the pool's bounds
 */
public record WorkloadSettings(
    Strategy strategy,
    SlaSettings sla,
    WorkerSettings workers,
    SpawnSettings spawn,
    ForecastSettings forecast,
    ScalingSettings scaling,
    SharingSettings sharing,
    List<Schedule> schedules) {
  public WorkloadSettings {
    schedules = List.copyOf(schedules);
    new Rules()
        .require(
            !workers.exclusive() || schedules.isEmpty(),
            "schedules",
            "can't apply under the exclusive profile, which always has one worker")
        .require(
            schedules.stream()
                .allMatch(each -> each.min().orElse(0) <= each.max().orElse(workers.max())),
            "schedules",
            "has a min above workers.max (" + workers.max() + "); give that schedule a max too")
        .require(
            schedules.stream().allMatch(each -> each.max().orElse(0) <= WorkerSettings.MOST),
            "schedules",
            "has a max above " + WorkerSettings.MOST)
        .enforce();
  }

  /** The worker settings with the bounds that apply at a moment. */
  public WorkerSettings workersAt(Instant moment) {
    return schedules.stream()
        .filter(schedule -> schedule.covers(moment))
        .findFirst()
        .map(
            schedule -> {
              int max = schedule.max().orElse(workers.max());
              return workers.withBounds(Math.min(max, schedule.min().orElse(workers.min())), max);
            })
        .orElse(workers);
  }

  public WorkloadSettings withStrategy(Strategy other) {
    return new WorkloadSettings(other, sla, workers, spawn, forecast, scaling, sharing, schedules);
  }

  public WorkloadSettings withSla(SlaSettings other) {
    return new WorkloadSettings(
        strategy, other, workers, spawn, forecast, scaling, sharing, schedules);
  }

  public WorkloadSettings withWorkers(WorkerSettings other) {
    return new WorkloadSettings(strategy, sla, other, spawn, forecast, scaling, sharing, schedules);
  }

  public WorkloadSettings withSpawn(SpawnSettings other) {
    return new WorkloadSettings(
        strategy, sla, workers, other, forecast, scaling, sharing, schedules);
  }

  public WorkloadSettings withForecast(ForecastSettings other) {
    return new WorkloadSettings(strategy, sla, workers, spawn, other, scaling, sharing, schedules);
  }

  public WorkloadSettings withScaling(ScalingSettings other) {
    return new WorkloadSettings(strategy, sla, workers, spawn, forecast, other, sharing, schedules);
  }

  public WorkloadSettings withSharing(SharingSettings other) {
    return new WorkloadSettings(strategy, sla, workers, spawn, forecast, scaling, other, schedules);
  }

  public WorkloadSettings withSchedules(List<Schedule> other) {
    return new WorkloadSettings(strategy, sla, workers, spawn, forecast, scaling, sharing, other);
  }
}
