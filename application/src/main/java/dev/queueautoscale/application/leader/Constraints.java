package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.domain.decision.Limit;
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
    // A pool that keeps crashing must not hold places that it can't fill, at other workloads' cost.
    int oneMore = sized.observed().observation().workers().running() + 1;
    boolean crashing = next.target() > oneMore && hosts.crashesEverywhere(sized.name());
    return crashing ? next.overruledBy(new Limit.Crashing(oneMore)) : next;
  }
}
