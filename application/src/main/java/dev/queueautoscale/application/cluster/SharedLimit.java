package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.application.workload.Workload;
import java.util.List;

/**
 * A ceiling on the live workers of several queues together, over the whole cluster.
 *
 * @param queues names and patterns
 */
public record SharedLimit(String name, List<String> queues, int maxWorkers) {
  /**
   * A group's workers all count if any of its queues is named, since each may take that one's jobs.
   */
  public boolean covers(Workload workload) {
    return Glob.anyMatches(queues, workload.name())
        || workload.queues().stream().anyMatch(queue -> Glob.anyMatches(queues, queue));
  }

  public String key() {
    return "limits.shared." + name + ".max_workers";
  }
}
