package dev.queueautoscale.web.history;

import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.application.summary.WorkloadSummary;
import java.util.Optional;

/** What is charted for a workload. */
enum ChartMetric {
  WAIT,
  ARRIVALS,
  FORECAST,
  BACKLOG,
  FAILURES,
  WORKERS,
  TARGET;

  Optional<? extends Number> of(WorkloadSummary workload) {
    return switch (this) {
      case WAIT -> workload.oldestJobAge();
      case ARRIVALS -> workload.explanation().inputs().flatMap(Explanation.Inputs::arrivalRate);
      case FORECAST -> workload.explanation().inputs().flatMap(Explanation.Inputs::forecastRate);
      case BACKLOG -> workload.pending();
      case FAILURES -> workload.failuresPerMinute();
      case WORKERS -> Optional.of(workload.currentWorkers());
      case TARGET -> Optional.of(workload.targetWorkers());
    };
  }

  /**
   * A metric that is not averaged keeps its peak, since a mean would hide a short breach in a long
   * step.
   */
  boolean averaged() {
    return this == ARRIVALS || this == FORECAST;
  }
}
