package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.placement.Assignment;
import dev.queueautoscale.domain.placement.Ceilings;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Turns an assignment into each manager's recommendation, with ceilings that can't add up to too
 * many.
 */
final class Grants {
  private final ClusterSnapshot standing;
  private final Assignment assignment;
  private final Map<String, Map<String, Grant>> grants = new HashMap<>();
  private final Map<String, Map<String, List<WorkerStatus>>> workerStatuses = new HashMap<>();

  Grants(List<Sized> sized, ClusterSnapshot standing, Assignment assignment) {
    this.standing = standing;
    this.assignment = assignment;
    Map<String, List<Member>> assigned = new HashMap<>();
    standing
        .members()
        .forEach(
            member ->
                assignment
                    .on(member.id())
                    .keySet()
                    .forEach(
                        workload ->
                            assigned
                                .computeIfAbsent(workload, key -> new ArrayList<>())
                                .add(member)));
    for (Sized each : sized) {
      Map<String, Member> concerned = new TreeMap<>();
      Stream.concat(
              standing.involved(each.name()).stream(),
              assigned.getOrDefault(each.name(), List.of()).stream())
          .forEach(member -> concerned.put(member.id(), member));
      grant(each, List.copyOf(concerned.values()));
    }
  }

  Plan plan(int maxTotalWorkers, String runnable, Restart restart) {
    List<Member> members = standing.members();
    List<Integer> totals =
        Ceilings.split(
            maxTotalWorkers,
            members.stream()
                .map(
                    member ->
                        new Ceilings.Need(wantedInTotal(member), standing.committedInTotal(member)))
                .toList());
    Map<String, Recommendation> recommendations = new HashMap<>();
    for (int i = 0; i < members.size(); i++) {
      String id = members.get(i).id();
      recommendations.put(
          id,
          new Recommendation(
              grants.getOrDefault(id, Map.of()),
              totals.get(i),
              runnable,
              restart,
              workerStatuses.getOrDefault(id, Map.of())));
    }
    return new Plan(recommendations);
  }

  private void grant(Sized sized, List<Member> members) {
    String name = sized.name();
    int most =
        sized.decision().limits().stream()
            .filter(Limit.Pinned.class::isInstance)
            .mapToInt(Limit::workers)
            .min()
            .orElse(sized.bounds().max());
    List<Integer> ceilings =
        Ceilings.split(
            most,
            members.stream()
                .map(
                    member ->
                        new Ceilings.Need(
                            target(member, name) == 0
                                ? 0
                                : target(member, name) + beyondTarget(member, name),
                            standing.committed(member, name)))
                .toList());
    for (int i = 0; i < members.size(); i++) {
      Member member = members.get(i);
      grants
          .computeIfAbsent(member.id(), id -> new HashMap<>())
          .put(name, new Grant(target(member, name), ceilings.get(i)));
      List<WorkerStatus> there =
          sized.workerStatuses().stream()
              .filter(
                  worker -> worker.host().equals(member.heartbeat().manager().identity().host()))
              .toList();
      if (!there.isEmpty()) {
        workerStatuses.computeIfAbsent(member.id(), id -> new HashMap<>()).put(name, there);
      }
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
    return all.entrySet().stream()
        .mapToInt(
            grant ->
                Math.max(
                    member.heartbeat().pool(grant.getKey()).live(),
                    grant.getValue().target() + beyondTarget(member, grant.getKey())))
        .sum();
  }
}
