package dev.queueautoscale.domain.share;

import java.util.Map;

/**
 * The workers granted to each workload.
 *
 * @param takingTurns whether even the minimums did not fit
 */
public record Shares(Map<String, Integer> workers, boolean takingTurns) {
  public int of(String workload) {
    return workers.getOrDefault(workload, 0);
  }
}
