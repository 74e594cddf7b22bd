package dev.queueautoscale.application.api;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Reads the cluster's state, from any thread and on any manager. Its methods throw {@link
 * dev.queueautoscale.application.cluster.StoreException} if the store can't be reached.
 */
public final class ClusterApi {
  private final CoordinationStore store;

  public ClusterApi(CoordinationStore store) {
    this.store = store;
  }

  /** The latest summary, unless no leader has published one lately. */
  public Optional<ClusterSummary> cluster() {
    return store.summary();
  }

  /** The time by the store's clock, which stamps the summaries. A host's own may be wrong. */
  public Instant now() {
    return store.now();
  }

  /** The latest summary as rows. A figure that is unknown has no row. */
  public List<ClusterMetric> clusterMetrics() {
    return cluster().map(ClusterApi::flatten).orElse(List.of());
  }

  private static List<ClusterMetric> flatten(ClusterSummary summary) {
    List<ClusterMetric> rows = new ArrayList<>();
    Rows cluster = new Rows(rows, "cluster", Map.of("cluster", summary.clusterId()));
    cluster.add("managers", summary.managerCount());
    cluster.add("workers_current", summary.totalWorkers());
    cluster.add("workers_required", summary.requiredWorkers());
    cluster.add("worker_capacity", summary.totalWorkerCapacity());
    cluster.add("hosts_recommended", summary.scaleSignal().recommendedHosts());
    for (ManagerSummary each : summary.managers()) {
      String leader = Boolean.toString(each.isLeader());
      Rows manager =
          cluster.of(
              "manager",
              Map.of("manager_id", each.managerId(), "host", each.host(), "leader", leader));
      manager.add("workers", each.totalWorkers());
      manager.add("capacity", each.maxWorkers());
      each.cpuPercent().ifPresent(value -> manager.add("cpu_percent", value));
      each.memoryPercent().ifPresent(value -> manager.add("memory_percent", value));
    }
    for (WorkloadSummary each : summary.workloads()) {
      String type = each.type().name().toLowerCase(Locale.ROOT);
      Rows workload =
          cluster.of(
              "workload",
              Map.of("type", type, "connection", each.connection(), "name", each.name()));
      if (!each.sizeUnknown()) {
        workload.add("workers_current", each.currentWorkers());
        workload.add("workers_target", each.targetWorkers());
      }
      each.pending().ifPresent(value -> workload.add("pending_jobs", value));
      each.oldestJobAge().ifPresent(value -> workload.add("oldest_job_age_seconds", value));
    }
    return rows;
  }

  private record Rows(List<ClusterMetric> rows, String subject, Map<String, String> labels) {
    Rows of(String part, Map<String, String> more) {
      Map<String, String> all = new TreeMap<>(labels);
      all.putAll(more);
      return new Rows(rows, part, all);
    }

    void add(String name, Number value) {
      String full = "queue_autoscale_" + subject + "_" + name;
      rows.add(new ClusterMetric(full, value.doubleValue(), new TreeMap<>(labels)));
    }
  }
}
