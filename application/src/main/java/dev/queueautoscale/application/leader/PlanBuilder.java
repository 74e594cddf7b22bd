package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.domain.placement.Assignment;
import dev.queueautoscale.domain.placement.Cap;
import dev.queueautoscale.domain.placement.Ceilings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Turns an assignment into each manager's recommendation, with ceilings that can't add up to too
 * many.
 */
final class PlanBuilder {
  private final ClusterSnapshot cluster;
  private final Pools pools;
  private final Assignment assignment;

  /** By manager, then by workload. */
  private final Map<String, Map<String, Grant>> grants = new HashMap<>();

  private final Map<String, HostNews> news = new HashMap<>();

  PlanBuilder(ClusterSnapshot cluster, Assignment assignment) {
    this.cluster = cluster;
    this.pools = cluster.pools();
    this.assignment = assignment;
  }

  Plan plan(List<WorkloadDecision> decisions) {
    List<Member> members = cluster.roster().members();
    Map<String, Map<String, Member>> assigned = new HashMap<>();
    for (Member member : members) {
      for (String workload : assignment.on(member.id()).keySet()) {
        assigned.computeIfAbsent(workload, key -> new HashMap<>()).put(member.id(), member);
      }
    }
    for (WorkloadDecision each : decisions) {
      Map<String, Member> concerned = new TreeMap<>(assigned.getOrDefault(each.name(), Map.of()));
      pools.involved(each.name()).forEach(member -> concerned.put(member.id(), member));
      grant(each, List.copyOf(concerned.values()));
    }
    Claims.sharedCaps(decisions, cluster.config().cluster()).forEach(cap -> share(cap, decisions));
    List<Ceilings.Need> needs =
        members.stream()
            .map(member -> new Ceilings.Need(wantedInTotal(member), pools.committedInTotal(member)))
            .toList();
    List<Integer> totals = Ceilings.split(cluster.config().cluster().totalCeiling(), needs);
    Map<String, Recommendation> recommendations = new HashMap<>();
    for (int i = 0; i < members.size(); i++) {
      String id = members.get(i).id();
      HostNews told = news.getOrDefault(id, new HostNews());
      recommendations.put(
          id,
          new Recommendation(
              grants.getOrDefault(id, Map.of()),
              totals.get(i),
              pools.leadersDigest(),
              cluster.controls().restart(),
              told.statuses,
              told.queues,
              told.sparing));
    }
    return new Plan(recommendations);
  }

  private void grant(WorkloadDecision decision, List<Member> members) {
    String name = decision.name();
    List<Ceilings.Need> needs = new ArrayList<>();
    for (Member member : members) {
      int target = target(member, name);
      int wanted = target == 0 ? 0 : target + beyondTarget(member, name);
      int most = decision.settings().sharing().maxPerHost().orElse(wanted);
      needs.add(new Ceilings.Need(Math.min(most, wanted), pools.committed(member, name)));
    }
    List<Integer> ceilings =
        Ceilings.split(decision.pinnedAt().orElse(decision.bounds().max()), needs);
    int granted = members.stream().mapToInt(member -> target(member, name)).sum();
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      Grant grant = new Grant(target(member, name), ceilings.get(i));
      grants.computeIfAbsent(member.id(), id -> new HashMap<>()).put(name, grant);
      news.computeIfAbsent(member.id(), id -> new HostNews())
          .add(decision, granted, member, cluster);
    }
  }

  /** Lowers the ceilings of a cap's pools until they add up to no more than it allows. */
  private void share(Cap cap, List<WorkloadDecision> decisions) {
    record Pool(Map<String, Grant> grants, String workload, Grant grant) {}
    List<Pool> under = new ArrayList<>();
    List<Ceilings.Need> needs = new ArrayList<>();
    List<WorkloadDecision> sharers =
        decisions.stream()
            .filter(each -> cap.workloads().contains(each.name()))
            .sorted(WorkloadDecision.BY_RANK)
            .toList();
    for (WorkloadDecision each : sharers) {
      for (Member member : cluster.roster().members()) {
        Map<String, Grant> own = grants.getOrDefault(member.id(), Map.of());
        Grant grant = own.get(each.name());
        if (grant != null) {
          under.add(new Pool(own, each.name(), grant));
          needs.add(new Ceilings.Need(grant.ceiling(), pools.committed(member, each.name())));
        }
      }
    }
    List<Integer> ceilings = Ceilings.split(cap.workers(), needs);
    for (int i = 0; i < under.size(); i++) {
      Pool pool = under.get(i);
      pool.grants().put(pool.workload(), new Grant(pool.grant().target(), ceilings.get(i)));
    }
  }

  private int target(Member member, String workload) {
    return assignment.on(member.id()).getOrDefault(workload, 0);
  }

  private static int beyondTarget(Member member, String workload) {
    PoolReport pool = member.heartbeat().pool(workload);
    return pool.draining() + pool.surge();
  }

  /** Workloads that only this member has in its config are held, and count too. */
  private int wantedInTotal(Member member) {
    Map<String, Grant> all = new HashMap<>();
    member.heartbeat().pools().forEach((workload, pool) -> all.put(workload, pool.grant()));
    all.putAll(grants.getOrDefault(member.id(), Map.of()));
    int total = 0;
    for (Map.Entry<String, Grant> grant : all.entrySet()) {
      int wanted = grant.getValue().target() + beyondTarget(member, grant.getKey());
      total += Math.max(member.heartbeat().pool(grant.getKey()).live(), wanted);
    }
    return total;
  }
}
