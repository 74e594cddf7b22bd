package dev.queueautoscale.application.manager;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.plan.PoolReport;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * This host's leases on exclusive workloads. Each is timed on the local steady clock from before
 * the heartbeat was sent, so it always ends here before it does in the store.
 */
final class ExclusiveLeases {
  private final Map<String, Instant> ends = new HashMap<>();
  private @Nullable Instant firstFounding;

  Map<String, Instant> ends() {
    return Map.copyOf(ends);
  }

  /** Before a heartbeat, which gives the other leases up even if it goes unanswered. */
  void releaseAllBut(Set<String> wanted) {
    ends.keySet().retainAll(wanted);
  }

  void renew(
      HeartbeatReply.Admitted reply,
      Map<String, PoolReport> pools,
      ClusterSettings cluster,
      Instant sentAt) {
    boolean mayStart = storeKnowsEveryLease(reply, cluster);
    // The last third is for a slow tick to notice and the signal to arrive.
    Instant end = sentAt.plus(cluster.timing().lease().multipliedBy(2).dividedBy(3));
    ends.clear();
    for (String workload : reply.exclusive()) {
      if (mayStart || pools.getOrDefault(workload, PoolReport.NONE).running() > 0) {
        ends.put(workload, end);
      }
    }
  }

  /**
   * A young store may have lost the lease of a host that is cut off. A manager that saw it emptied
   * waits out the grace too; one that didn't is far more likely at a first start.
   */
  private boolean storeKnowsEveryLease(HeartbeatReply.Admitted reply, ClusterSettings cluster) {
    if (firstFounding == null) {
      firstFounding = reply.founded();
    }
    ClusterTiming timing = cluster.timing();
    Duration wait = reply.founded().equals(firstFounding) ? timing.lease() : timing.exclusiveHold();
    return !cluster.enabled() || !reply.now().isBefore(reply.founded().plus(wait));
  }
}
