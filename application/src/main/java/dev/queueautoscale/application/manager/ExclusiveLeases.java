package dev.queueautoscale.application.manager;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.worker.Supervisor;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * This host's leases on exclusive workloads. Each is timed on the local steady clock from before
 * the heartbeat was sent, so it always ends here before it does in the store.
 */
final class ExclusiveLeases {
  private final ClusterSettings cluster;
  private final Duration safeFor;
  private final Supervisor supervisor;
  private final EventSink events;
  private final Map<String, Instant> safeUntil = new HashMap<>();
  private @Nullable Instant firstFounding;

  ExclusiveLeases(ClusterSettings cluster, Supervisor supervisor, EventSink events) {
    // The last third is for a slow tick to notice and the signal to arrive.
    this.safeFor = cluster.timing().lease().multipliedBy(2).dividedBy(3);
    this.supervisor = supervisor;
    this.events = events;
    this.cluster = cluster;
  }

  /** A lease is kept until the worker has exited, since its successor waits for that. */
  Set<String> wanted(Map<String, PoolReport> pools) {
    return supervisor.exclusiveWorkloads().stream()
        .filter(
            name ->
                pools.getOrDefault(name, PoolReport.NONE).live() > 0
                    || pools.getOrDefault(name, PoolReport.NONE).grant().target() > 0)
        .collect(Collectors.toSet());
  }

  void answered(HeartbeatReply.Admitted answer, Map<String, PoolReport> pools, Instant sentAt) {
    boolean mayStart = knowsEveryLease(answer);
    safeUntil.clear();
    answer.exclusive().stream()
        .filter(name -> mayStart || pools.getOrDefault(name, PoolReport.NONE).running() > 0)
        .forEach(name -> safeUntil.put(name, sentAt.plus(safeFor)));
  }

  /**
   * A young store may have lost the lease of a host that is cut off. A manager that saw it emptied
   * waits out the grace too; one that didn't is far more likely at a first start.
   */
  private boolean knowsEveryLease(HeartbeatReply.Admitted answer) {
    if (firstFounding == null) {
      firstFounding = answer.founded();
    }
    Duration wait =
        answer.founded().equals(firstFounding)
            ? cluster.timing().lease()
            : cluster.timing().exclusiveHold();
    return !cluster.enabled() || !answer.now().isBefore(answer.founded().plus(wait));
  }

  /** A heartbeat that went unanswered may still have given these leases up. */
  void releasing(Set<String> stillWanted) {
    safeUntil.keySet().retainAll(stillWanted);
  }

  /** The workloads that may run no worker here now. */
  Set<String> barred(Instant now) {
    Set<String> barred =
        supervisor.exclusiveWorkloads().stream()
            .filter(name -> !now.isBefore(safeUntil.getOrDefault(name, Instant.MIN)))
            .collect(Collectors.toSet());
    for (String name : barred) {
      PoolReport pool = supervisor.report(name);
      if (pool.running() > 0 && pool.grant().target() > 0) {
        events.accept(new Event.ExclusiveLeaseLost(name));
      }
    }
    return barred;
  }

  /** Has each worker stopped in time even if this manager hangs from now on. */
  void arm() {
    safeUntil.forEach(supervisor::stopAt);
  }
}
