package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.HOLD_BOOTS;
import static dev.queueautoscale.domain.tuning.Constant.SHORTEST_HOLD;
import static dev.queueautoscale.domain.tuning.Constant.SMOOTHING_BOOTS;
import static dev.queueautoscale.domain.tuning.Constant.SMOOTHING_BUDGETS;
import static dev.queueautoscale.domain.tuning.Constant.SMOOTHING_JOBS;

import dev.queueautoscale.domain.tuning.Tuning;

/**
 * The time scales of one workload, in seconds.
 *
 * @param budget the wait that a job is planned for
 * @param tick the time between observations
 */
record Pace(double budget, double boot, double job, double tick, Tuning tuning) {
  /** From 0, while a boot takes under half the budget, to 1 when reacting is too late. */
  double slowness() {
    return Math.max(0, Math.min(1, 2 * boot / budget - 1));
  }

  /** How long a need is held. */
  double hold() {
    return Math.max(tuning.of(SHORTEST_HOLD), tuning.of(HOLD_BOOTS) * boot);
  }

  /** The span that the arrival rate is averaged over. */
  double smoothing() {
    return tuning.of(SMOOTHING_BUDGETS) * budget
        + tuning.of(SMOOTHING_BOOTS) * boot
        + tuning.of(SMOOTHING_JOBS) * job;
  }
}
