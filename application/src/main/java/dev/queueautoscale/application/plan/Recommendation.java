package dev.queueautoscale.application.plan;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What the leader asks of one manager. Workloads without a grant are held as they are.
 *
 * @param totalCeiling like a grant's ceiling, for all workloads together
 * @param runnable the digest of the workloads that the leader can run
 * @param workerStatuses what the queues' stores say of this host's workers, each under one of its
 *     workloads
 * @param queues by workload, for those that have workers here and could be read
 * @param sparing the workloads whose target only follows their load, so that no worker with a job
 *     need stop
 */
public record Recommendation(
    Map<String, Grant> grants,
    int totalCeiling,
    String runnable,
    Restart restart,
    Map<String, List<WorkerStatus>> workerStatuses,
    Map<String, QueueStatus> queues,
    Set<String> sparing) {
  public int ceiling(String workload) {
    return grants.getOrDefault(workload, Grant.NONE).ceiling();
  }

  public Recommendation seeing(
      Map<String, List<WorkerStatus>> statuses, Map<String, QueueStatus> read) {
    return new Recommendation(grants, totalCeiling, runnable, restart, statuses, read, sparing);
  }
}
