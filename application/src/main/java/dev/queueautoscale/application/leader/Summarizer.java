package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.ManagerInfo;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.ScalingChange;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.signal.HostSignal;
import dev.queueautoscale.domain.signal.ScaleSignal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Writes the cluster summary, with its steadied host signal. */
final class Summarizer {
  private final WorkloadSummaries workloads;
  private final HostSignal signal;
  private final LostManagers lostManagers = new LostManagers();

  Summarizer(ClusterTiming timing, Counting counting) {
    this.workloads = new WorkloadSummaries(counting);
    this.signal = new HostSignal(timing.signalWindow());
  }

  ClusterSummary summarize(
      Allocator.Allocation allocation,
      ClusterSnapshot cluster,
      boolean takingTurns,
      List<ScalingChange> changes) {
    List<AssessedDecision> decisions = allocation.decisions();
    ClusterSettings settings = cluster.config().cluster();
    ManagerInfo leader = cluster.config().me();
    List<Member> members = cluster.roster().members();
    List<Integer> capacities =
        cluster.pools().active().stream()
            .map(member -> member.heartbeat().capacity().workers())
            .toList();
    int capacity = capacities.stream().mapToInt(Integer::intValue).sum();
    int workers = members.stream().mapToInt(member -> member.heartbeat().running()).sum();
    int demand = decisions.stream().mapToInt(each -> each.sized().demand()).sum();
    // More hosts can't lift the configured ceilings.
    int required =
        allocation.plan().isEmpty()
            ? Math.min(demand, settings.totalCeiling())
            : allocation.hosts().stream().mapToInt(kind -> kind.placed() + kind.missing()).sum();
    boolean strained =
        decisions.stream()
            .filter(each -> !each.sized().remote())
            .anyMatch(AssessedDecision::strained);
    ScaleSignal advice =
        cluster.awaitedHosts().isPresent()
            ? ScaleSignal.unsure(Math.max(cluster.awaitedHosts().getAsInt(), capacities.size()))
            : signal.next(allocation.hosts(), strained, cluster.now());
    Map<String, Workload.Kind> kinds = new HashMap<>();
    decisions.forEach(each -> kinds.put(each.name(), each.sized().observed().workload().kind()));
    List<ManagerSummary> managers =
        members.stream().map(member -> manager(member, leader, kinds)).toList();
    List<WorkloadSummary> rows = new ArrayList<>(workloads.of(decisions, cluster));
    rows.addAll(UnsizedWorkloads.of(managers, cluster.pools()));
    Instant at = cluster.storeTime();
    Duration lease = settings.timing().lease();
    return new ClusterSummary(
        settings.clusterId(),
        at,
        at.toEpochMilli(),
        leader.id(),
        at,
        lease.toSeconds(),
        at.plus(lease),
        members.size(),
        workers,
        required,
        capacity,
        Rounding.of(100.0 * required / Math.max(1, capacity)),
        takingTurns,
        advice,
        managers,
        lostManagers.update(cluster.roster(), at),
        cluster.roster().departures(),
        rows,
        changes);
  }

  private static ManagerSummary manager(
      Member member, ManagerInfo leader, Map<String, Workload.Kind> kinds) {
    Heartbeat beat = member.heartbeat();
    Map<String, Integer> queueWorkers = new TreeMap<>();
    Map<String, Integer> groupWorkers = new TreeMap<>();
    for (String name : beat.pools().keySet()) {
      int running = beat.pool(name).running();
      if (running > 0) {
        (kinds.get(name) == Workload.Kind.GROUP ? groupWorkers : queueWorkers).put(name, running);
      }
    }
    Optional<HostLoad> load = beat.load();
    int capacity = beat.leaving() ? 0 : beat.capacity().workers();
    return new ManagerSummary(
        member.id(),
        beat.manager().identity().host(),
        beat.manager().labels(),
        member.id().equals(leader.id()),
        beat.leaving(),
        member.seenAt(),
        beat.running(),
        beat.live() - beat.running(),
        capacity,
        Math.max(0, capacity - beat.live()),
        beat.capacity().limiter(),
        Rounding.of(load, HostLoad::cpuPercent),
        Rounding.of(load, host -> host.total().cores()),
        Rounding.of(load, host -> beat.usableCores()),
        Rounding.of(load, HostLoad::memoryPercent),
        Rounding.of(load, host -> host.total().memoryMb()),
        Rounding.of(load, host -> host.used().memoryMb()),
        beat.manager().version(),
        beat.manager().config().settings(),
        beat.manager().configDiffersFrom(leader),
        beat.capabilities().runnable().stream()
            .flatMap(own -> own.named().stream())
            .filter(name -> !kinds.containsKey(name))
            .sorted()
            .toList(),
        queueWorkers,
        groupWorkers,
        new ManagerSummary.Restart(
            beat.restart(),
            beat.poolsIn(Restart.State.ROLLING),
            beat.poolsIn(Restart.State.HALTED)),
        PoolReport.workersOf(beat.pools()));
  }
}
