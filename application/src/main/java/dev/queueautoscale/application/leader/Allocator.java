package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.placement.Assignment;
import dev.queueautoscale.domain.placement.Host;
import dev.queueautoscale.domain.placement.Placement;
import dev.queueautoscale.domain.share.Claim;
import dev.queueautoscale.domain.share.FairShare;
import dev.queueautoscale.domain.share.Shares;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The fourth step of leading: shares the capacity among workloads, and places workers on hosts. */
final class Allocator {
  /** Hosts must have been uneven for this long before each round of moves. */
  private static final Duration REBALANCE_INTERVAL = ofSeconds(10);

  private static final int MOVES_AT_A_TIME = 2;

  /**
   * The final decisions, and the plan that carries them out.
   *
   * @param plan absent while too many hosts have yet to report, which makes every host hold
   * @param takingTurns whether even the minimums don't fit in the {@code capacity}
   */
  record Allocation(
      List<AssessedDecision> decisions, Optional<Plan> plan, boolean takingTurns, int capacity) {}

  private Optional<Instant> unevenSince = Optional.empty();

  Allocation allocate(List<WorkloadDecision> wanted, ClusterSnapshot cluster) {
    if (cluster.awaitedHosts().isPresent()) {
      List<AssessedDecision> held =
          wanted.stream()
              .map(each -> AssessedDecision.of(each.limitedBy(new Limit.Settling(each.before()))))
              .toList();
      return new Allocation(held, Optional.empty(), false, 0);
    }
    Pools pools = cluster.pools();
    Set<String> names = wanted.stream().map(WorkloadDecision::name).collect(Collectors.toSet());
    List<Claim> claims = wanted.stream().map(each -> claim(each, cluster.settling())).toList();
    long withJobs = claims.stream().filter(claim -> claim.hasJobs() && claim.demand() > 0).count();
    List<Host> hosts = pools.active().stream().map(member -> pools.host(member, names)).toList();
    Placement placement = new Placement(hosts, (int) withJobs);
    int capacity = Math.min(placement.capacity(), cluster.config().cluster().totalCeiling());
    Shares shares = FairShare.divide(claims, capacity, cluster.clusterTime());
    placement.place(shares);
    rebalance(placement, cluster.settling() ? Set.of() : movable(wanted), cluster.clusterTime());

    Assignment assignment = placement.assignment();
    Map<String, Integer> granted = assignment.totals();
    List<AssessedDecision> decisions = new ArrayList<>();
    for (WorkloadDecision each : wanted) {
      int workers = granted.getOrDefault(each.name(), 0);
      Limit room =
          pools.outOfMemory(each.name()) ? new Limit.Memory(workers) : new Limit.Capacity(workers);
      decisions.add(AssessedDecision.of(each.limitedBy(room)));
    }
    Plan plan = new PlanBuilder(cluster, assignment).plan(wanted);
    return new Allocation(decisions, Optional.of(plan), shares.takingTurns(), capacity);
  }

  /** A blind workload claims all that it has, since nothing shows that it needs less. */
  private static Claim claim(WorkloadDecision wanted, boolean settling) {
    int kept = settling || wanted.reading().isEmpty() ? wanted.before() : 0;
    int minimum =
        wanted.pinnedAt().isPresent() ? wanted.target() : Math.max(wanted.bounds().min(), kept);
    boolean hasJobs = wanted.reading().map(QueueReading::hasJobs).orElse(wanted.before() > 0);
    return new Claim(wanted.name(), minimum, wanted.target(), hasJobs);
  }

  /** A move stops a worker, so it is only for pools that can spare one for the time of a boot. */
  private static Set<String> movable(List<WorkloadDecision> wanted) {
    return wanted.stream()
        .filter(each -> !each.settings().workers().exclusive() && each.reading().isPresent())
        .filter(each -> each.observed().observation().workers().pending() == 0)
        .filter(each -> each.target() == each.before())
        .map(WorkloadDecision::name)
        .collect(Collectors.toSet());
  }

  private void rebalance(Placement placement, Set<String> movable, Instant now) {
    if (!placement.uneven()) {
      unevenSince = Optional.empty();
    } else if (unevenSince.isEmpty()) {
      unevenSince = Optional.of(now);
    } else if (!now.isBefore(unevenSince.get().plus(REBALANCE_INTERVAL))
        && placement.rebalance(movable, MOVES_AT_A_TIME) > 0) {
      unevenSince = Optional.of(now);
    }
  }
}
