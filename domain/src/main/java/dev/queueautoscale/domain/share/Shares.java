package dev.queueautoscale.domain.share;

import java.util.Map;

/**
 * The workers granted to each workload.
 *
 * @param keptFree the places that stay empty for a workload's surges
 */
public record Shares(Map<String, Integer> workers, Map<String, Integer> keptFree) {
  public int of(String workload) {
    return workers.getOrDefault(workload, 0);
  }

  /** Its workers, and the places that are kept free for it. */
  public int placesOf(String workload) {
    return of(workload) + keptFree.getOrDefault(workload, 0);
  }
}
