package dev.queueautoscale.bootstrap.jar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.bootstrap.jar.Stage.Run;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A real Prometheus on a real cluster, with the example rules and dashboard as they are. */
@Tag("frameworks")
class PrometheusIT {
  private static final Path EXAMPLES = Path.of("../examples").toAbsolutePath();
  private static final String TOKEN = "a-token-for-the-scraper";
  private static final ObjectMapper JSON = new ObjectMapper();

  private Stage stage;
  private Process prometheus;
  private String address;

  @BeforeEach
  void open(@TempDir Path directory) throws IOException {
    SharedRedis queues = SharedRedis.emptied();
    stage = new Stage(directory, queues.host(), queues.port());
    stage.configure(
        "{sla: {target_seconds: 2}, workers: {min: 1, max: 1}}",
        "cluster: {enabled: true}\nhttp: {listen: \"127.0.0.1:0\", token: " + TOKEN + "}");
  }

  @AfterEach
  void close() {
    if (prometheus != null) {
      prometheus.toHandle().destroyForcibly();
      prometheus.onExit().join();
    }
    stage.close();
  }

  private Run join(String id) throws IOException {
    return stage.start(Map.of("HOST_NAME", id, "QUEUE_AUTOSCALE_MANAGER_ID", id), "run");
  }

  private void scrape(List<Run> managers) throws IOException {
    Path config =
        Files.writeString(
            stage.directory.resolve("prometheus.yml"),
            """
            global: {scrape_interval: 2s, evaluation_interval: 1s}
            rule_files: ["%s"]
            scrape_configs:
              - job_name: queue-autoscale
                authorization: {credentials: %s}
                static_configs: [{targets: %s}]
            """
                .formatted(
                    EXAMPLES.resolve("prometheus/rules.yml"),
                    TOKEN,
                    JSON.writeValueAsString(
                        managers.stream()
                            .map(run -> URI.create(run.address()).getAuthority())
                            .toList())));
    address = "127.0.0.1:" + Ports.free();
    prometheus =
        new ProcessBuilder(
                "prometheus",
                "--config.file=" + config,
                "--storage.tsdb.path=" + stage.directory.resolve("tsdb"),
                "--web.listen-address=" + address)
            .redirectErrorStream(true)
            .redirectOutput(stage.directory.resolve("prometheus.log").toFile())
            .start();
  }

  private JsonNode query(String expression) throws IOException {
    URI uri =
        URI.create(
            "http://" + address + "/api/v1/query?query=" + URLEncoder.encode(expression, UTF_8));
    try (InputStream in = uri.toURL().openStream()) {
      return JSON.readTree(in).at("/data/result");
    }
  }

  private static void eventually(ThrowingRunnable assertion) {
    await().atMost(Stage.PATIENCE).ignoreExceptions().untilAsserted(assertion);
  }

  @Test
  void theRulesPassTheirOwnTests() throws IOException {
    Path out = stage.directory.resolve("promtool.log");
    Process promtool =
        new ProcessBuilder(
                "promtool",
                "test",
                "rules",
                EXAMPLES.resolve("prometheus/rules.test.yml").toString())
            .redirectErrorStream(true)
            .redirectOutput(out.toFile())
            .start();
    assertThat(new Run(promtool, out, out).finished().out()).contains("SUCCESS");
  }

  @Test
  void aBreachFiresOneAlertForTheClusterAndFillsEveryPanel() throws IOException {
    scrape(List.of(join("a"), join("b")));
    eventually(() -> assertThat(query("queue_autoscale_sla_breach == 0")).hasSize(2));
    assertThat(query("ALERTS{alertstate='firing'}")).isEmpty();

    stage.push(300, 0.5);
    eventually(() -> assertThat(query("queue_autoscale_sla_breach == 1")).hasSize(2));
    eventually(
        () ->
            assertThat(query("ALERTS{alertname='QueueSlaBreached', alertstate='firing'}"))
                .map(alert -> alert.at("/metric/queue").asText())
                .containsExactly("jobs"));

    List<String> panels =
        JSON.readTree(EXAMPLES.resolve("grafana/dashboard.json").toFile()).findValuesAsText("expr");
    assertThat(panels).isNotEmpty();
    for (String panel : panels) {
      String expression =
          panel
              .replace("$cluster", "stage")
              .replace("$queue", ".*")
              .replace("$__rate_interval", "1m");
      eventually(() -> assertThat(query(expression)).as(expression).isNotEmpty());
    }
  }
}
