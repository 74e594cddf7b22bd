package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.domain.placement.Assignment;
import dev.queueautoscale.domain.placement.Cap;
import dev.queueautoscale.domain.placement.CapRoom;
import dev.queueautoscale.domain.signal.HostGroup;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** Sorts the hosts into kinds by their labels, and says what each kind is short of. */
final class HostGroups {
  /** Work goes to the plainest kind that can do it. */
  private static final Comparator<List<String>> PLAINEST =
      Comparator.<List<String>>comparingInt(List::size).thenComparing(List::toString);

  private final NavigableMap<List<String>, List<Member>> kinds = new TreeMap<>(PLAINEST);
  private final Map<List<String>, Map<String, Integer>> missing = new HashMap<>();
  private final Map<String, Integer> mostPerHost;
  private final Assignment assignment;

  HostGroups(List<Member> active, Assignment assignment, Map<String, Integer> mostPerHost) {
    this.assignment = assignment;
    this.mostPerHost = mostPerHost;
    for (Member member : active) {
      List<String> labels = member.heartbeat().manager().labels();
      kinds.computeIfAbsent(labels, any -> new ArrayList<>()).add(member);
    }
  }

  /** More hosts lift no cap, so only what the {@code caps} still allow is missing. */
  List<HostGroup> shortOf(List<WorkloadDecision> granted, List<Cap> caps) {
    CapRoom allowed = new CapRoom(caps);
    granted.forEach(each -> allowed.spend(each.name(), each.target()));
    for (WorkloadDecision each : granted.stream().sorted(WorkloadDecision.BY_RANK).toList()) {
      List<String> kind = kindFor(each.settings().sharing().requires());
      int more = allowed.allowed(each.name(), each.demand() - each.target());
      if (more > 0) {
        allowed.spend(each.name(), more);
        missing.computeIfAbsent(kind, any -> new HashMap<>()).put(each.name(), more);
      }
    }
    return kinds.entrySet().stream().map(kind -> group(kind.getKey(), kind.getValue())).toList();
  }

  /** Labels that no host has make a kind of their own, with no host yet. */
  private List<String> kindFor(List<String> requires) {
    for (List<String> labels : kinds.keySet()) {
      if (labels.containsAll(requires)) {
        return labels;
      }
    }
    kinds.put(requires, List.of());
    return requires;
  }

  private HostGroup group(List<String> labels, List<Member> members) {
    Map<String, Integer> lacking = missing.getOrDefault(labels, Map.of());
    Map<String, Integer> wanted = new HashMap<>(lacking);
    for (Member member : members) {
      assignment.on(member.id()).forEach((name, count) -> wanted.merge(name, count, Integer::sum));
    }
    int leastHosts = 0;
    for (Map.Entry<String, Integer> most : mostPerHost.entrySet()) {
      double hosts = (double) wanted.getOrDefault(most.getKey(), 0) / most.getValue();
      leastHosts = Math.max(leastHosts, (int) Math.ceil(hosts));
    }
    return new HostGroup(
        labels,
        members.stream().map(member -> member.heartbeat().capacity().workers()).toList(),
        members.stream().mapToInt(member -> member.heartbeat().running()).sum(),
        sum(wanted) - sum(lacking),
        sum(lacking),
        leastHosts);
  }

  private static int sum(Map<String, Integer> workers) {
    return workers.values().stream().mapToInt(Integer::intValue).sum();
  }
}
