package dev.queueautoscale.application.api;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.testing.Specimens;
import dev.queueautoscale.application.testing.TestCluster;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ClusterApiTest {
  private final TestCluster cluster = Specimens.overloaded();
  private final ClusterApi api = new ClusterApi(cluster.store.data());

  @Test
  void flattensTheSummaryIntoNamedRows() {
    assertThat(api.clusterMetrics())
        .contains(
            new ClusterMetric(
                "queue_autoscale_cluster_hosts_recommended", 5, Map.of("cluster", "shop")),
            new ClusterMetric(
                "queue_autoscale_manager_workers",
                10,
                Map.of(
                    "cluster", "shop", "manager_id", "b", "host", "b.example", "leader", "false")),
            new ClusterMetric(
                "queue_autoscale_workload_pending_jobs",
                100_000,
                Map.of(
                    "cluster", "shop", "type", "queue", "connection", "main", "name", "emails")));
    assertThat(
            api.clusterMetrics().stream()
                .map(row -> row.name().replace("queue_autoscale_", ""))
                .distinct())
        .containsExactly(
            "cluster_managers",
            "cluster_workers_current",
            "cluster_workers_required",
            "cluster_worker_capacity",
            "cluster_hosts_recommended",
            "manager_workers",
            "manager_capacity",
            "manager_cpu_percent",
            "manager_memory_percent",
            "workload_workers_current",
            "workload_workers_target",
            "workload_pending_jobs",
            "workload_oldest_job_age_seconds");
  }

  @Test
  void aBlindQueueHasNoBacklogRow() {
    cluster.source.down = true;
    cluster.run(1);
    assertThat(api.clusterMetrics())
        .extracting(ClusterMetric::name)
        .contains("queue_autoscale_workload_workers_target")
        .doesNotContain("queue_autoscale_workload_pending_jobs");
  }
}
