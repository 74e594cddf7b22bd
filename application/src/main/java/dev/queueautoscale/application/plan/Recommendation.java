package dev.queueautoscale.application.plan;

import java.util.List;
import java.util.Map;

/**
 * What the leader asks of one manager. Workloads without a grant are held as they are.
 *
 * @param totalCeiling like a grant's ceiling, for all workloads together
 * @param runnable the digest of the workloads that the leader can run
 * @param workerStatuses what the queues' stores say of this host's workers, by workload
 */
public record Recommendation(
    Map<String, Grant> grants,
    int totalCeiling,
    String runnable,
    Restart restart,
    Map<String, List<WorkerStatus>> workerStatuses) {
  public int ceiling(String workload) {
    return grants.getOrDefault(workload, Grant.NONE).ceiling();
  }
}
