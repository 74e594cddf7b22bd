package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.cluster.Roster;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.placement.Host;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToIntFunction;

/** Where the cluster's workers stand at the start of a tick: what is reported, and what planned. */
final class Standing {
  private final Roster roster;
  private final boolean settling;

  /**
   * While {@code settling}, workers that the plan does not know of add to it; else they are
   * surplus.
   */
  Standing(Roster roster, boolean settling) {
    this.settling = settling;
    this.roster = roster;
  }

  List<Member> members() {
    return roster.members();
  }

  List<Member> active() {
    return roster.members().stream().filter(member -> !member.heartbeat().leaving()).toList();
  }

  /**
   * Reports trail the plan by a tick or two, and a host can leave or die. Neither is a decision to
   * resize, so the pool's size is the planned one, and the reports say how much of it is there.
   */
  WorkerCounts workers(String workload) {
    int planned = 0;
    for (Recommendation recommendation :
        roster.plan().map(plan -> plan.recommendations().values()).orElse(List.of())) {
      planned += recommendation.grants().getOrDefault(workload, Grant.NONE).target();
    }
    boolean adopting =
        settling || roster.members().stream().allMatch(member -> grant(member, workload).isEmpty());
    int running = 0;
    int live = 0;
    for (Member member : roster.members()) {
      PoolReport pool = member.heartbeat().pool(workload);
      planned += adopting && grant(member, workload).isEmpty() ? pool.grant().target() : 0;
      running += Math.min(pool.running(), target(member, workload));
      live += pool.live();
    }
    running = Math.min(running, planned);
    return new WorkerCounts(running, live - running, planned - running);
  }

  /** The member as placement sees it, for those of the workloads that it can run. */
  Host host(Member member, Set<String> workloads) {
    Map<String, Integer> targets = new HashMap<>();
    for (String workload : workloads) {
      if (member.heartbeat().pool(workload).configured()) {
        targets.put(workload, target(member, workload));
      }
    }
    return new Host(member.id(), member.heartbeat().capacity(), targets);
  }

  /** The most workers of a workload that the member may have alive before it hears a new plan. */
  int committed(Member member, String workload) {
    PoolReport pool = member.heartbeat().pool(workload);
    return Math.max(
        Math.max(pool.live(), pool.grant().ceiling()),
        mostGranted(member, granted -> granted.ceiling(workload)));
  }

  int committedInTotal(Member member) {
    return Math.max(
        Math.max(member.heartbeat().live(), member.heartbeat().totalCeiling()),
        mostGranted(member, Recommendation::totalCeiling));
  }

  private int mostGranted(Member member, ToIntFunction<Recommendation> ceiling) {
    return Math.max(
        member.handedOut().map(ceiling::applyAsInt).orElse(0),
        recommendation(member).map(ceiling::applyAsInt).orElse(0));
  }

  private int target(Member member, String workload) {
    return grant(member, workload).orElse(member.heartbeat().pool(workload).grant()).target();
  }

  private Optional<Grant> grant(Member member, String workload) {
    return recommendation(member).map(recommendation -> recommendation.grants().get(workload));
  }

  private Optional<Recommendation> recommendation(Member member) {
    return roster.plan().flatMap(plan -> plan.of(member.id()));
  }
}
