package dev.queueautoscale.otel.counter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.otel.sdk.Telemetry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;

class JobCountersTest {
  private final TestCluster cluster = TestCluster.of(Workloads.group("all", "high", "low"));

  private static String scrape(Telemetry telemetry) throws IOException {
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    telemetry.writePrometheusText(text);
    return text.toString(UTF_8)
        .replace("queue_autoscale_", "")
        .replace("cluster=\"shop\",", "")
        .replace('"', '\'');
  }

  private void tenJobsWait(int seconds) {
    long arrived = cluster.clock.seconds() + 1;
    cluster.source.show(
        "low", () -> QueueReading.of(10, Duration.ofSeconds(cluster.clock.seconds() - arrived)));
    cluster.run(seconds);
    cluster.source.empty("low");
    cluster.run(2);
  }

  @Test
  void theCountsAndTheHistogramOnlyGrowThoughTheClusterCountsAnew() throws IOException {
    TestHost host = cluster.host("a", 10).start();
    cluster.run(20);
    try (Telemetry telemetry = new Telemetry(Map.of(), true, problem -> {})) {
      telemetry.showWaits(
          new JobCounters(telemetry.meter(), new ClusterApi(cluster.store.link()))::waits);
      assertThat(scrape(telemetry))
          .contains("jobs_late_total{queue='all'} 0.0")
          .doesNotContain("jobs_failed", "jobs_wait");
      tenJobsWait(50);
      scrape(telemetry);
      cluster.store.restartEmpty();
      host.start();
      cluster.run(20);
      tenJobsWait(3);

      assertThat(scrape(telemetry))
          .contains(
              "jobs_picked_up_total{queue='all'} 20.0",
              "jobs_late_total{queue='all'} 10.0",
              "jobs_late_total{member='low',queue='all'} 10.0",
              "jobs_late_total{member='high',queue='all'} 0.0",
              "jobs_wait_seconds_bucket{queue='all',le='5.0'} 10",
              "jobs_wait_seconds_bucket{queue='all',le='30.0'} 10",
              "jobs_wait_seconds_bucket{queue='all',le='60.0'} 20",
              "jobs_wait_seconds_sum{queue='all'} 530.0",
              "sla_objective{queue='all'} 0.95");
    }
  }
}
