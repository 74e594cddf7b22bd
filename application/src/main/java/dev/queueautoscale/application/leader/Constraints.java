package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import java.util.List;
import java.util.Optional;

/**
 * The third step of leading: applies what outranks a strategy. That is a cluster that is settling,
 * the operator's controls, and workers that can't be started.
 */
final class Constraints {
  private Constraints() {}

  static List<WorkloadDecision> apply(List<WorkloadDecision> sized, ClusterSnapshot cluster) {
    Eligibility hosts = new Eligibility(cluster.pools(), sized);
    return sized.stream().map(each -> apply(each, cluster, hosts)).toList();
  }

  private static WorkloadDecision apply(
      WorkloadDecision sized, ClusterSnapshot cluster, Eligibility hosts) {
    WorkloadDecision next = sized;
    int max = sized.bounds().max();
    int kept = Math.min(sized.before(), max);
    if (cluster.settling() && next.target() < kept) {
      next = next.limitedBy(new Limit.Settling(kept));
    }
    if (cluster.controls().paused(sized.name())) {
      return next.overruledBy(new Limit.Paused());
    }
    Optional<Pin> pin = cluster.controls().pin(sized.name());
    if (pin.isPresent() && (!pin.get().atMost() || pin.get().workers() < next.target())) {
      next = next.pinned(Math.min(pin.get().workers(), max), pin.get().atMost());
    }
    if (next.target() == 0 && pin.isEmpty() && mayBlockItsQueue(sized, cluster)) {
      return next.overruledBy(new Limit.LastPlace());
    }
    // A pool that keeps crashing must not hold places that it can't fill, at other workloads' cost.
    int oneMore = sized.observed().observation().workers().running() + 1;
    boolean crashing = next.target() > oneMore && hosts.crashesEverywhere(sized.name());
    return crashing ? next.overruledBy(new Limit.Crashing(oneMore)) : next;
  }

  /** A worker that drains in one long job takes no others, though it has the threads for them. */
  private static boolean mayBlockItsQueue(WorkloadDecision sized, ClusterSnapshot cluster) {
    WorkerCounts workers = sized.observed().observation().workers();
    WorkerSettings bounds = sized.bounds();
    return bounds.concurrency() > 1
        && bounds.max() > 0
        && workers.running() > 0
        && workers.running() + workers.draining() >= bounds.max()
        && cluster.pools().count(sized.name(), WorkerReport.State.UNKNOWN) > 0;
  }
}
