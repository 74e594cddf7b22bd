package dev.queueautoscale.application.plan;

import java.util.Map;

/**
 * The leader's word to one manager.
 *
 * @param totalCeiling like a grant's ceiling, for all workloads together
 */
public record Recommendation(Map<String, Grant> grants, int totalCeiling) {
  public int ceiling(String workload) {
    return grants.getOrDefault(workload, Grant.NONE).ceiling();
  }
}
