package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.summary.Explanation;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.signal.ScaleSignal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Rows for the workloads that some member's config names and the leader's lacks. The leader knows
 * only their names and workers, so their settings are empty or zero.
 */
final class UnsizedWorkloads {
  private UnsizedWorkloads() {}

  static List<WorkloadSummary> of(List<ManagerSummary> managers, Pools pools) {
    Map<String, List<String>> named = new TreeMap<>();
    for (ManagerSummary manager : managers) {
      for (String name : manager.unsizedWorkloads()) {
        named.computeIfAbsent(name, any -> new ArrayList<>()).add(manager.managerId());
      }
    }
    return named.entrySet().stream()
        .map(each -> row(each.getKey(), each.getValue(), pools.workers(each.getKey())))
        .toList();
  }

  private static WorkloadSummary row(String name, List<String> managers, WorkerCounts pool) {
    String why = "it is in the config of " + String.join(", ", managers) + ", but not the leader's";
    int held = pool.intended();
    Explanation.Step term = new Explanation.Step(held, "holding " + held + ", since " + why);
    return new WorkloadSummary(
        new WorkloadSummary.Identity(
            Workload.Kind.QUEUE, "", name, "", false, List.of(), Optional.empty()),
        new WorkloadSummary.Workers(
            pool.running(),
            pool.draining(),
            held,
            held,
            Optional.empty(),
            held,
            held,
            Optional.empty(),
            Optional.empty()),
        new WorkloadSummary.Sla(0, 0, SlaState.UNKNOWN, Optional.empty(), Optional.empty()),
        new WorkloadSummary.Jobs(
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty(),
            Optional.empty()),
        WorkloadSummary.Counted.NONE,
        new WorkloadSummary.Reasons(
            ScaleSignal.Action.HOLD,
            term.text(),
            "unknown",
            new Explanation(
                Optional.empty(), List.of(term), List.of(), List.of(Remedy.SAME_CONFIG.with()))),
        new WorkloadSummary.Conditions(
            Optional.empty(),
            List.of(),
            Optional.empty(),
            false,
            Optional.empty(),
            List.of(),
            Optional.empty(),
            List.of(),
            held == 0 ? Optional.of(why) : Optional.empty()));
  }
}
