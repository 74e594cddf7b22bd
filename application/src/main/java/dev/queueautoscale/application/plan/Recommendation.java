package dev.queueautoscale.application.plan;

import java.util.List;
import java.util.Map;

/**
 * The leader's word to one manager. Workloads without a grant are held as they are.
 *
 * @param totalCeiling like a grant's ceiling, for all workloads together
 * @param repertoire the digest of the leader's
 * @param attendance what the queues' stores say of this host's workers, by workload
 */
public record Recommendation(
    Map<String, Grant> grants,
    int totalCeiling,
    String repertoire,
    Restart restart,
    Map<String, List<Attendance>> attendance) {
  public int ceiling(String workload) {
    return grants.getOrDefault(workload, Grant.NONE).ceiling();
  }
}
