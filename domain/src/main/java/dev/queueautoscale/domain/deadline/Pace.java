package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.HOLD_BOOTS;
import static dev.queueautoscale.domain.tuning.Constant.SHORTEST_HOLD;
import static dev.queueautoscale.domain.tuning.Constant.SLOW_HOLD_BOOTS;
import static dev.queueautoscale.domain.tuning.Constant.SLOW_RANGE;
import static dev.queueautoscale.domain.tuning.Constant.SMOOTHING_BOOTS;
import static dev.queueautoscale.domain.tuning.Constant.SMOOTHING_BUDGETS;
import static dev.queueautoscale.domain.tuning.Constant.SMOOTHING_JOBS;

import dev.queueautoscale.domain.tuning.Tuning;

/**
 * The time scales of one workload, in seconds.
 *
 * @param budget the wait that a job is planned for
 * @param tick the time between observations
 * @param sleep the time between an idle worker's polls
 * @param lag how late the counts are
 */
record Pace(
    double budget, double boot, double job, double tick, double sleep, double lag, Tuning tuning) {
  /** From 0, while a boot takes under half the budget, to 1 when reacting is too late. */
  double slowness() {
    return Math.max(0, Math.min(1, 1 - (1 - reaction() / budget) / tuning.of(SLOW_RANGE)));
  }

  /** From a change in the queue to a new worker's first job, or from a start to its first sign. */
  double reaction() {
    return boot + lag;
  }

  /** Whether a pool has no time to grow in steps, and to see what each of them does. */
  static boolean isLong(double lag, double budget) {
    return lag > budget / 4;
  }

  /** How long a need is held. */
  double hold() {
    return Math.max(
        tuning.of(SHORTEST_HOLD),
        (tuning.of(HOLD_BOOTS) + slowness() * tuning.of(SLOW_HOLD_BOOTS)) * boot
            + slowness() * lag);
  }

  /** From 1 to 0 as jobs get so long that a pool can follow every swing of its load. */
  double jitter() {
    return Math.min(1, hold() / job);
  }

  /** The span that the arrival rate is averaged over. */
  double smoothing() {
    return tuning.of(SMOOTHING_BUDGETS) * budget
        + tuning.of(SMOOTHING_BOOTS) * reaction()
        + tuning.of(SMOOTHING_JOBS) * job;
  }
}
