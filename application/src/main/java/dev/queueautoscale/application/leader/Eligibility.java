package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.domain.placement.Host;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Which hosts may run which workloads: by their config, their labels, and how the workers fare. */
final class Eligibility {
  private final Pools pools;
  private final Set<String> workloads;

  /** Only the workloads that require any. */
  private final Map<String, List<String>> labels = new HashMap<>();

  Eligibility(Pools pools, List<WorkloadDecision> decisions) {
    this.pools = pools;
    this.workloads = decisions.stream().map(WorkloadDecision::name).collect(Collectors.toSet());
    for (WorkloadDecision each : decisions) {
      if (!each.settings().sharing().requires().isEmpty()) {
        labels.put(each.name(), each.settings().sharing().requires());
      }
    }
  }

  /** Whether no host can run it. The leader's own can run any that requires no label. */
  boolean unserved(String workload) {
    return labels.containsKey(workload)
        && pools.active().stream().noneMatch(member -> canRun(member, workload));
  }

  /** Whether its workers keep failing on every host that could run them. */
  boolean crashesEverywhere(String workload) {
    return pools.involved(workload).stream().anyMatch(member -> crashes(member, workload))
        && pools.active().stream()
            .allMatch(member -> crashes(member, workload) || !canRun(member, workload));
  }

  /**
   * The member as placement sees it. Where a workload crashes but need not, it keeps only its
   * survivors, and where memory is short for one, the workers that it has.
   */
  Host host(Member member) {
    Heartbeat beat = member.heartbeat();
    Set<String> barred = new HashSet<>();
    for (String workload : runsTheSameWorkloads(member) ? labels.keySet() : workloads) {
      if (!canRun(member, workload)) {
        barred.add(workload);
      }
    }
    Map<String, Integer> targets = new HashMap<>();
    Map<String, Integer> counted = new HashMap<>();
    for (String workload : pools.workloadsOf(member)) {
      boolean able = workloads.contains(workload) && !barred.contains(workload);
      int target = able ? pools.target(member, workload) : 0;
      PoolReport pool = beat.pool(workload);
      if (crashes(member, workload) && !crashesEverywhere(workload)) {
        barred.add(workload);
        target = Math.min(target, pool.running());
      } else if (pool.outOfMemory()) {
        barred.add(workload);
        target = Math.min(target, pool.live());
      }
      targets.put(workload, target);
      // A host makes room for light workers as soon as they are planned.
      boolean light = beat.capacity().light().contains(workload);
      counted.put(workload, Math.max(pool.live(), light ? pool.grant().target() : 0));
    }
    targets.values().removeIf(workers -> workers == 0);
    counted.values().removeIf(workers -> workers == 0);
    return new Host(member.id(), beat.capacity(), targets, allBut(barred), counted);
  }

  private Set<String> allBut(Set<String> barred) {
    if (barred.isEmpty()) {
      return workloads;
    }
    Set<String> rest = new HashSet<>(workloads);
    rest.removeAll(barred);
    return rest;
  }

  private boolean runsTheSameWorkloads(Member member) {
    return member.heartbeat().capabilities().digest().equals(pools.leadersDigest());
  }

  /** Just after a change of leader, a member may not have said yet. It keeps what it has. */
  private boolean canRun(Member member, String workload) {
    Heartbeat beat = member.heartbeat();
    Optional<Boolean> says = beat.capabilities().runnable().map(own -> own.covers(workload));
    return beat.manager().labels().containsAll(labels.getOrDefault(workload, List.of()))
        && (runsTheSameWorkloads(member) || says.orElse(beat.pool(workload).grant().target() > 0));
  }

  private static boolean crashes(Member member, String workload) {
    return member.heartbeat().pool(workload).crash().isPresent();
  }
}
