package dev.queueautoscale.web.history;

import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;

/** What workers have cost against running at {@code workers.max}, while there was data. */
public record Savings(Instant since, double workerHoursUsed, double workerHoursSaved) {
  static Savings none(Instant since) {
    return new Savings(since, 0, 0);
  }

  Savings plus(WorkloadSummary workload, Duration elapsed) {
    double hours = Seconds.of(elapsed) / 3600;
    int alive = workload.currentWorkers() + workload.drainingWorkers();
    return new Savings(
        since,
        workerHoursUsed + hours * alive,
        workerHoursSaved + hours * Math.max(0, workload.workerMax() - alive));
  }
}
