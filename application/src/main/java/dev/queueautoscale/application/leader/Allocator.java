package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.decision.Shortage;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.placement.Cap;
import dev.queueautoscale.domain.placement.Host;
import dev.queueautoscale.domain.placement.Placement;
import dev.queueautoscale.domain.share.Claim;
import dev.queueautoscale.domain.share.FairShare;
import dev.queueautoscale.domain.share.Line;
import dev.queueautoscale.domain.share.Turns;
import dev.queueautoscale.domain.signal.HostGroup;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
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
   * @param takingTurns whether the {@code capacity} is too small for the minimums and a worker for
   *     each workload with jobs
   * @param hosts each kind of host, unless there is no plan
   */
  record Allocation(
      List<AssessedDecision> decisions,
      Optional<Plan> plan,
      boolean takingTurns,
      int capacity,
      List<HostGroup> hosts) {}

  private final Turns turns = new Turns();
  private Optional<Instant> unevenSince = Optional.empty();

  Allocation allocate(List<WorkloadDecision> wanted, ClusterSnapshot cluster) {
    if (cluster.awaitedHosts().isPresent()) {
      List<AssessedDecision> held =
          wanted.stream()
              .map(
                  each ->
                      AssessedDecision.of(
                          each.limitedBy(new Limit.Settling(each.before())), cluster.pools()))
              .toList();
      return new Allocation(held, Optional.empty(), false, 0, List.of());
    }
    Eligibility eligibility = new Eligibility(cluster.pools(), wanted);
    return share(
        wanted.stream().map(each -> served(each, eligibility)).toList(), eligibility, cluster);
  }

  private static WorkloadDecision served(WorkloadDecision wanted, Eligibility eligibility) {
    return eligibility.unserved(wanted.name())
        ? wanted.limitedBy(new Limit.Unserved(wanted.settings().sharing().requires()))
        : wanted;
  }

  private Allocation share(
      List<WorkloadDecision> wanted, Eligibility eligibility, ClusterSnapshot cluster) {
    Instant now = cluster.clusterTime();
    List<Member> active = cluster.pools().active();
    List<Cap> caps = Claims.caps(wanted, cluster.config().cluster());
    List<Claim> claims = Claims.of(wanted, caps, cluster);
    Map<String, Integer> mostPerHost = mostPerHost(wanted);
    List<Host> hosts = active.stream().map(eligibility::host).toList();
    Placement placement = new Placement(hosts, claims, mostPerHost, caps);
    Line line = turns.line(claims, cluster.pools()::workers, now);
    placement.place(FairShare.divide(line, placement::room));
    rebalance(placement, cluster.settling() ? Set.of() : movable(wanted), now);

    Placement.Outcome outcome = placement.finish();
    Map<String, Integer> totals = outcome.assignment().totals();
    List<WorkloadDecision> granted = new ArrayList<>();
    for (WorkloadDecision each : wanted) {
      granted.add(grant(each, totals.getOrDefault(each.name(), 0), outcome, cluster.pools()));
    }
    return new Allocation(
        granted.stream().map(each -> AssessedDecision.of(each, cluster.pools())).toList(),
        Optional.of(new PlanBuilder(cluster, outcome.assignment()).plan(wanted)),
        claims.stream().anyMatch(claim -> totals.getOrDefault(claim.workload(), 0) < claim.floor()),
        Math.min(placement.capacity(), cluster.config().cluster().totalCeiling()),
        new HostGroups(active, outcome.assignment(), mostPerHost).shortOf(granted, caps));
  }

  private static WorkloadDecision grant(
      WorkloadDecision wanted, int workers, Placement.Outcome outcome, Pools pools) {
    Shortage shortage = outcome.shortages().get(wanted.name());
    WorkloadDecision granted = wanted;
    if (shortage != null) {
      boolean memory = shortage.hostsFull() && pools.outOfMemory(wanted.name());
      granted =
          wanted.limitedBy(
              memory ? new Limit.Memory(workers) : new Limit.Capacity(workers, shortage));
    }
    WorkerCounts pool = wanted.workers();
    boolean blocked =
        pool.running() < workers && pool.draining() > 0 && pool.live() >= wanted.bounds().max();
    return blocked ? granted.noting(new Limit.Draining(workers, pool.draining())) : granted;
  }

  private static Map<String, Integer> mostPerHost(List<WorkloadDecision> wanted) {
    Map<String, Integer> most = new HashMap<>();
    for (WorkloadDecision each : wanted) {
      each.settings().sharing().maxPerHost().ifPresent(workers -> most.put(each.name(), workers));
    }
    return most;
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
