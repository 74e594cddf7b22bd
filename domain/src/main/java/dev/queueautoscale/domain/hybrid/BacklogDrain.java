package dev.queueautoscale.domain.hybrid;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Optional;

/** The job slots that clear a backlog in time, with rising urgency once half the budget is gone. */
final class BacklogDrain {
  private static final double STARTS_AT_PROGRESS = 0.5;
  private static final double URGENCY_GROWTH = 8;
  private static final double MAX_URGENCY = 5;

  private BacklogDrain() {}

  /** The budget is the SLA less the time that a worker takes to boot. */
  static double slots(
      long backlog, Optional<Duration> waited, Duration sla, Duration budget, Duration jobTime) {
    double perJob = Seconds.of(jobTime);
    if (waited.isEmpty()) {
      return (double) backlog / Math.max(Seconds.of(sla) / perJob, 1);
    }
    double progress = Seconds.of(waited.get()) / Seconds.of(budget);
    if (progress < STARTS_AT_PROGRESS) {
      return 0;
    }
    double jobsPerSlot = Math.max(Seconds.of(budget.minus(waited.get())) / perJob, 1);
    double urgency =
        Math.min(MAX_URGENCY, 1 + URGENCY_GROWTH * Math.pow(progress - STARTS_AT_PROGRESS, 2));
    return Math.min((double) backlog, (double) backlog / jobsPerSlot * urgency);
  }
}
