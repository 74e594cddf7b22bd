package dev.queueautoscale.domain.deadline;

/**
 * The time scales of one workload, in seconds.
 *
 * @param budget the wait that a job is planned for
 * @param tick the time between observations
 */
record Pace(double budget, double boot, double job, double tick) {
  /**
   * A worker that is stopped and soon missed costs a boot, so idling about that long is no worse.
   */
  private static final double HOLD_BOOTS = 2;

  /** However quick the boot, a lull of a few ticks is only chance. */
  private static final double SHORTEST_HOLD = 6;

  /**
   * The backlog absorbs swings that are shorter than the budget, no pool can follow those shorter
   * than a boot, and long jobs smooth the load by themselves. The rate is averaged over all three.
   */
  private static final double SMOOTHING_BUDGETS = 1.25;

  private static final double SMOOTHING_BOOTS = 0.75;
  private static final double SMOOTHING_JOBS = 0.5;

  /** From 0, while a boot takes under half the budget, to 1 when reacting is too late. */
  double slowness() {
    return Math.max(0, Math.min(1, 2 * boot / budget - 1));
  }

  /** How long a need is held. */
  double hold() {
    return Math.max(SHORTEST_HOLD, HOLD_BOOTS * boot);
  }

  /** The span that the arrival rate is averaged over. */
  double smoothing() {
    return SMOOTHING_BUDGETS * budget + SMOOTHING_BOOTS * boot + SMOOTHING_JOBS * job;
  }
}
