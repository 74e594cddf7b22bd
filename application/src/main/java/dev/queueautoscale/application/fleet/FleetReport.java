package dev.queueautoscale.application.fleet;

import dev.queueautoscale.application.plan.Grant;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.plan.WorkerReport;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What a fleet runs.
 *
 * @param pools by workload; only those that have workers, a grant or trouble
 * @param totalCeiling the one that it is acting on
 * @param exclusive the exclusive workloads that have a worker or are meant to
 * @param restart the id of the latest restart that it has heard of
 */
public record FleetReport(
    Map<String, PoolReport> pools, int totalCeiling, Set<String> exclusive, String restart) {
  public int live() {
    return pools.values().stream().mapToInt(PoolReport::live).sum();
  }

  /** The recommendation that drains every pool. */
  public Recommendation toZero() {
    Map<String, Grant> none = new HashMap<>();
    pools.keySet().forEach(workload -> none.put(workload, Grant.NONE));
    return new Recommendation(
        none, 0, "", new Restart(restart, Set.of()), Map.of(), Map.of(), Set.of());
  }

  public List<WorkerReport> workers() {
    return PoolReport.workersOf(pools);
  }
}
