package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.placement.Cap;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToIntFunction;
import java.util.stream.Collectors;

/**
 * Divides the caps that cover a remote fleet, which placement knows nothing of: minimums first,
 * then a worker for each, then by rank, and evenly among equals.
 */
final class FleetCaps {
  private FleetCaps() {}

  static List<WorkloadDecision> apply(List<WorkloadDecision> wanted, ClusterSettings settings) {
    if (wanted.stream().noneMatch(WorkloadDecision::remote)) {
      return wanted;
    }
    Map<String, WorkloadDecision> capped = new LinkedHashMap<>();
    wanted.forEach(each -> capped.put(each.name(), each));
    for (Cap cap : Claims.caps(wanted, settings)) {
      List<WorkloadDecision> sharers =
          capped.values().stream()
              .filter(each -> cap.workloads().contains(each.name()))
              .sorted(WorkloadDecision.BY_RANK)
              .toList();
      if (sharers.stream().anyMatch(WorkloadDecision::remote)) {
        limit(sharers, cap).forEach(each -> capped.put(each.name(), each));
      }
    }
    return List.copyOf(capped.values());
  }

  /** A share is taken up only as the workers that hold its places are gone. */
  private static List<WorkloadDecision> limit(List<WorkloadDecision> sharers, Cap cap) {
    Map<String, Integer> shares = new HashMap<>();
    int left =
        deal(
            sharers,
            each -> each.reading().isEmpty() ? each.before() : each.bounds().min(),
            shares,
            cap.workers());
    left = deal(sharers, each -> 1, shares, left);
    for (List<WorkloadDecision> equals :
        sharers.stream()
            .collect(
                Collectors.groupingBy(WorkloadDecision::rank, TreeMap::new, Collectors.toList()))
            .values()) {
      left = deal(equals, WorkloadDecision::target, shares, left);
    }

    int free =
        cap.workers()
            - sharers.stream().mapToInt(each -> each.before() + each.workers().draining()).sum();
    List<WorkloadDecision> limited = new ArrayList<>();
    for (WorkloadDecision each : sharers) {
      int workers =
          Math.min(shares.getOrDefault(each.name(), 0), each.before() + Math.max(0, free));
      free -= Math.max(0, workers - each.before());
      limited.add(each.limitedBy(new Limit.Fleet(workers, cap.key() + " leaves no more")));
    }
    return limited;
  }

  /** One at a time in turn, up to so many for each. Returns what is left. */
  private static int deal(
      List<WorkloadDecision> among,
      ToIntFunction<WorkloadDecision> most,
      Map<String, Integer> shares,
      int room) {
    Deque<WorkloadDecision> line = new ArrayDeque<>(among);
    int left = room;
    while (left > 0 && !line.isEmpty()) {
      WorkloadDecision next = line.remove();
      if (shares.getOrDefault(next.name(), 0) < Math.min(next.target(), most.applyAsInt(next))) {
        shares.merge(next.name(), 1, Integer::sum);
        left--;
        line.add(next);
      }
    }
    return left;
  }
}
