package dev.queueautoscale.web.dashboard;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.formats.text.Names;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * One workload as it is now.
 *
 * @param workers the first of them
 * @param workerStates how many of all are in each state
 */
public record WorkloadDetail(
    WorkloadSummary workload, List<WorkerRow> workers, Map<String, Long> workerStates) {
  static final int MOST_WORKERS = 200;

  /** A worker, and the manager that runs it. */
  public record WorkerRow(String host, @JsonUnwrapped WorkerReport worker) {}

  static Optional<WorkloadDetail> of(ClusterSummary summary, String name) {
    List<WorkerRow> all =
        summary.managers().stream()
            .flatMap(
                manager ->
                    manager.workers().stream()
                        .filter(worker -> worker.workload().equals(name))
                        .sorted(Comparator.comparing(WorkerReport::startedAt))
                        .map(worker -> new WorkerRow(manager.managerId(), worker)))
            .toList();
    Map<String, Long> states =
        all.stream()
            .collect(groupingBy(row -> Names.of(row.worker().state()), TreeMap::new, counting()));
    return summary
        .workload(name)
        .map(
            workload ->
                new WorkloadDetail(workload, all.stream().limit(MOST_WORKERS).toList(), states));
  }
}
