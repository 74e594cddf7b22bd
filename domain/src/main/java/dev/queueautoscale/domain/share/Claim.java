package dev.queueautoscale.domain.share;

/**
 * What one workload asks of the capacity.
 *
 * @param hasJobs whether jobs are waiting or running
 */
public record Claim(String workload, int minimum, int demand, boolean hasJobs) {
  /** What it gets before anyone gets more. A workload with jobs counts as having a minimum of 1. */
  int floor() {
    return Math.min(demand, Math.max(minimum, hasJobs ? 1 : 0));
  }
}
