package dev.queueautoscale.application.history;

import dev.queueautoscale.domain.count.WorkloadTally;

/**
 * What a series in the history is about.
 *
 * @param queue a member of that group; empty for the workload as a whole
 */
public record Subject(String workload, String queue) {
  public static final Subject CLUSTER = of("");

  public static Subject of(String workload) {
    return new Subject(workload, WorkloadTally.WHOLE);
  }

  public boolean member() {
    return !queue.isEmpty();
  }
}
