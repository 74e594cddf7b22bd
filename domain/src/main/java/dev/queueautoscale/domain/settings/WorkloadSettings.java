package dev.queueautoscale.domain.settings;

import dev.queueautoscale.domain.forecast.ForecastSettings;

/** All that sizing is told about one workload. */
public record WorkloadSettings(
    Strategy strategy,
    SlaSettings sla,
    WorkerSettings workers,
    SpawnSettings spawn,
    ForecastSettings forecast,
    ScalingSettings scaling) {
  public WorkloadSettings withScaling(ScalingSettings other) {
    return new WorkloadSettings(strategy, sla, workers, spawn, forecast, other);
  }

  public WorkloadSettings withWorkers(WorkerSettings other) {
    return new WorkloadSettings(strategy, sla, other, spawn, forecast, scaling);
  }
}
