package dev.queueautoscale.domain.placement;

import java.util.HashMap;
import java.util.Map;

/** The workers that each host should run of each workload. */
public record Assignment(Map<String, Map<String, Integer>> byHost) {
  public Map<String, Integer> on(String host) {
    return byHost.getOrDefault(host, Map.of());
  }

  /** By workload, for those that have any. */
  public Map<String, Integer> totals() {
    Map<String, Integer> totals = new HashMap<>();
    byHost
        .values()
        .forEach(
            host -> host.forEach((workload, count) -> totals.merge(workload, count, Integer::sum)));
    return totals;
  }
}
