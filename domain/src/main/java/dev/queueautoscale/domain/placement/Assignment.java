package dev.queueautoscale.domain.placement;

import java.util.Map;

/** The workers that each host should run of each workload. */
public record Assignment(Map<String, Map<String, Integer>> byHost) {
  public Map<String, Integer> on(String host) {
    return byHost.getOrDefault(host, Map.of());
  }

  public int total(String workload) {
    return byHost.values().stream().mapToInt(workers -> workers.getOrDefault(workload, 0)).sum();
  }
}
