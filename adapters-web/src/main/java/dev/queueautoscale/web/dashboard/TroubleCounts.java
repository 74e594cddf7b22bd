package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.decision.SlaState;
import java.util.List;
import java.util.function.Predicate;

/** How many workloads are in each kind of trouble, whatever the list's filter. */
public record TroubleCounts(
    int workloads,
    long breached,
    long atRisk,
    long unknown,
    long crashing,
    long failing,
    long paused) {
  static TroubleCounts of(List<WorkloadSummary> all) {
    return new TroubleCounts(
        all.size(),
        count(all, each -> each.slaState() == SlaState.BREACHED),
        count(all, each -> each.slaState() == SlaState.AT_RISK),
        count(all, each -> each.slaState() == SlaState.UNKNOWN),
        count(all, each -> !each.crashingOn().isEmpty()),
        count(all, WorkloadSummary::failureSurge),
        count(all, WorkloadSummary::paused));
  }

  private static long count(List<WorkloadSummary> all, Predicate<WorkloadSummary> test) {
    return all.stream().filter(test).count();
  }
}
