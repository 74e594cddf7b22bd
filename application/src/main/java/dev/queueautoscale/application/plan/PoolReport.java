package dev.queueautoscale.application.plan;

/**
 * One host's workers of one workload.
 *
 * @param grant what the host is acting on
 * @param configured whether the host's config has the workload, so that it can start workers
 * @param crashing whether starts are backing off
 */
public record PoolReport(
    int running, int draining, Grant grant, boolean configured, boolean crashing) {
  public static final PoolReport NONE = new PoolReport(0, 0, Grant.NONE, false, false);

  public int live() {
    return running + draining;
  }
}
