package dev.queueautoscale.application.plan;

/**
 * What one host may do for one workload.
 *
 * @param target the workers to run
 * @param ceiling no worker is started while this many are alive, draining ones included
 */
public record Grant(int target, int ceiling) {
  public static final Grant NONE = new Grant(0, 0);
}
