package dev.queueautoscale.bootstrap.jar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import dev.queueautoscale.application.testing.Ports;
import dev.queueautoscale.bootstrap.jar.Stage.Run;
import dev.queueautoscale.host.state.StateFiles;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The built jar, as its user runs it. */
class SingleHostIT {
  /** The build itself keeps a small machine's CPUs busy. */
  private static final String ROOMY = "limits: {max_cpu_percent: 100, reserve_cpu_cores: 0}\n";

  private static final String THREE = "{workers: {min: 3, max: 3}}";

  private final SharedRedis redis = SharedRedis.emptied();
  private Stage stage;

  @BeforeEach
  void open(@TempDir Path directory) {
    stage = new Stage(directory, redis.host(), redis.port());
  }

  @AfterEach
  void close() {
    stage.close();
  }

  @Test
  void scalesFromZeroAndBackAndItsRecordingReplays() throws IOException {
    stage.configure("{sla: {target_seconds: 6}, workers: {min: 0, max: 6}}", ROOMY);
    Path recording = stage.directory.resolve("recording.jsonl");
    Run manager = stage.start("run", "--record", recording.toString()).logs("managing");
    assertThat(stage.workers()).isEmpty();

    stage.push(40, 0.5);
    await().atMost(Stage.PATIENCE).until(() -> stage.workers().size() > 1);
    JsonNode status = stage.start("status", "--json").json();
    stage.awaitEveryJobDoneOnce();
    await().atMost(Stage.PATIENCE).until(() -> stage.workers().isEmpty());
    manager.signal("TERM").finished();

    assertThat(status.fieldNames())
        .toIterable()
        .contains(
            "cluster_id",
            "generated_at",
            "generated_at_unix_ms",
            "leader_id",
            "leader_renewed_at",
            "leader_lease_ttl_seconds",
            "leader_expires_at",
            "manager_count",
            "total_workers",
            "required_workers",
            "total_worker_capacity",
            "utilization_percent",
            "scale_signal",
            "managers",
            "workloads",
            "scaling_decisions");
    assertThat(status.at("/managers/0").fieldNames())
        .toIterable()
        .contains(
            "manager_id",
            "host",
            "is_leader",
            "last_seen_at",
            "total_workers",
            "max_workers",
            "available_worker_capacity",
            "capacity_limiter",
            "cpu_percent",
            "cpu_cores",
            "cpu_usable_cores",
            "memory_percent",
            "memory_total_mb",
            "memory_used_mb",
            "package_version",
            "queue_workers",
            "group_workers");
    assertThat(status.at("/workloads/0").fieldNames())
        .toIterable()
        .contains(
            "type",
            "connection",
            "name",
            "driver",
            "current_workers",
            "demand",
            "target_workers",
            "worker_min",
            "worker_max",
            "sla_target_seconds",
            "pending",
            "oldest_job_age",
            "throughput_per_minute",
            "utilization_percent",
            "member_queues",
            "action");
    assertThat(manager.err())
        .containsPattern("\\[jobs \\d+] finished 39\n")
        .contains("-> 0 workers");
    assertThat(stage.start("replay", recording.toString()).finished().out().lines())
        .hasSameSizeAs(Files.readAllLines(recording))
        .anyMatch(line -> line.matches(".*\"target\":[2-6].*"));
    assertThat(redis.client().keys("*")).isEmpty();
    await().until(() -> stage.leftovers().findAny().isEmpty());
  }

  @Test
  void aSecondRunFailsButAReplacementTakesOverTheSameWorkers() throws IOException {
    stage.configure(THREE, ROOMY);
    Run first = stage.start("run");
    Set<Long> workers = stage.awaitWorkers(3);
    stage.push(3, 8);

    Run second = stage.start("run");
    assertThat(second.exitCode()).isEqualTo(1);
    assertThat(second.err()).hasLineCount(1).contains("pid " + first.process().pid());

    Run third = stage.start("run", "--replace").logs("adopted 3 workers");
    first.finished();
    // On a slow machine the first three are over by now, and their output was the first manager's.
    stage.push(1, 0);
    stage.awaitEveryJobDoneOnce();
    await().during(ofSeconds(8)).atMost(ofSeconds(10)).until(() -> stage.workers().equals(workers));
    assertThat(third.err()).contains("finished 3");
  }

  @Test
  void afterSigkillTheNextManagerAdoptsRatherThanDoubles() throws IOException {
    stage.configure(THREE, ROOMY);
    Run first = stage.start("run");
    Set<Long> workers = stage.awaitWorkers(3);
    stage.push(3, 5);
    stage.awaitStarted(3);
    first.signal("KILL").exitCode();

    stage.start("run").logs("adopted 3 workers");
    stage.awaitEveryJobDoneOnce();
    assertThat(stage.workers()).isEqualTo(workers);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void afterSigkillWithNoSuccessorTheGuardLetsJobsFinishAndLeavesNothing(boolean stateDeleted)
      throws IOException {
    stage.configure(THREE, ROOMY);
    Run manager = stage.start("run");
    stage.awaitWorkers(3);
    stage.push(2, 15);
    stage.awaitStarted(2);
    manager.signal("KILL");
    if (stateDeleted) {
      await().until(() -> !manager.process().isAlive());
      StateFiles.deleteTree(stage.directory.resolve("state"));
    }

    stage.awaitWorkers(2);
    stage.awaitEveryJobDoneOnce();
    await().until(() -> stage.leftovers().findAny().isEmpty());
  }

  @Test
  void sigtermWaitsForRunningJobsHoweverOftenItComes() throws IOException {
    stage.configure(THREE, ROOMY);
    Run manager = stage.start("run");
    stage.push(2, 5);
    stage.awaitStarted(2);
    manager.signal("TERM").logs("stopping").signal("TERM").finished();
    assertThat(stage.journal("done")).containsExactly(0, 1);
    assertThat(stage.workers()).isEmpty();
  }

  @Test
  void workersGetTheEnvironmentWithoutOurVariables() throws IOException {
    stage.configure(
        "{command: [sh, -c, 'echo \"$MINE,$QUEUE_AUTOSCALE_CONFIG,$OWN\"; exit 3'], env: {OWN: '{queue}'}}",
        "");
    assertThat(
            stage
                .start(Map.of("MINE", "kept"), "run")
                .logs("exited with code 3; next start in 2 s")
                .err())
        .contains("] kept,,jobs\n");
  }

  @Test
  void aDryRunDecidesBesideTheRealManagerAndStartsNothing() throws IOException {
    String http = "\nhttp: {listen: " + Ports.free() + "}";
    stage.configure("{workers: {min: 0, max: 0}}", http);
    String taken = stage.start("run").logs("managing").address();
    stage.configure(THREE, ROOMY + http);
    Stage.Run dry = stage.start("run", "--dry-run").logs("-> 3 workers");
    assertThat(dry.address()).isNotEqualTo(taken);
    assertThat(dry.get("/", "")).contains("assets/main.js");
    assertThat(dry.signal("TERM").finished().err()).doesNotContain("waiting for", "ERROR");
    assertThat(stage.directory.resolve("state/only/stage/workers")).isEmptyDirectory();
  }

  @Test
  void aDryRunEndsAtOnceThoughRealWorkersWouldWaitToBeSeenIdle() throws IOException {
    stage.write(
        """
        app: stage
        state_dir: state
        connections: {main: {driver: solid-queue, url: "sqlite:none.db", command: [sh]}}
        queues: {all-queues: {workers: {min: 1}}}
        limits: {max_cpu_percent: 1000}
        """);

    stage.start("run", "--dry-run").logs("-> 1 worker").signal("TERM").finished();
  }

  @Test
  void aPatternThatFindsNoWorkerIsToldAtOnce() throws IOException {
    stage.configure(THREE, ROOMY);
    stage
        .start("run", "--dry-run", "--beside", "no-such-worker {queue}")
        .logs("finds no worker of jobs");
  }

  @Test
  void metricsGoByOtlpOnlyWhereTheStandardVariableSays() throws IOException {
    List<String> posts = new CopyOnWriteArrayList<>();
    HttpServer collector = HttpServer.create(new InetSocketAddress("127.0.0.1", 0), 0);
    collector.createContext(
        "/",
        exchange -> {
          posts.add(
              exchange.getRequestURI()
                  + " "
                  + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
          exchange.sendResponseHeaders(200, -1);
        });
    collector.start();
    try {
      stage.configure("{}", "");
      stage.start(
          Map.of(
              "OTEL_EXPORTER_OTLP_ENDPOINT",
              "http://127.0.0.1:" + collector.getAddress().getPort(),
              "OTEL_METRIC_EXPORT_INTERVAL",
              "500"),
          "run");
      await()
          .atMost(Stage.PATIENCE)
          .until(
              () ->
                  posts.stream().anyMatch(post -> post.contains("queue_autoscale.workers.target")));
      assertThat(posts)
          .allMatch(
              post ->
                  post.startsWith("/v1/metrics ") && !post.contains("queue_autoscale.cluster."));
    } finally {
      collector.stop(0);
    }
  }

  @Test
  void theDemoDoesEveryJobAndSumsUp() throws IOException {
    String out = stage.start("demo", "--seconds", "8").finished().out();
    assertThat(out)
        .contains("LOAD", "BACKLOG", "OLDEST", "WORKERS", "REASON", "#")
        .containsPattern("Jobs done: ([1-9]\\d*) of \\1\n")
        .containsPattern("On time: +\\d")
        .containsPattern("Cost: +\\d");
  }

  private void buildExamplePlugin() throws Exception {
    Path plugin = stage.directory.resolve("plugin");
    assertThat(
            new ProcessBuilder(
                    "sh",
                    "-c",
                    "cp -R ../examples/plugin \"$1\" && \"$1/build\" \"$2\"",
                    "sh",
                    plugin.toString(),
                    Stage.JAR.toString())
                .inheritIO()
                .start()
                .waitFor())
        .isZero();
  }

  @Test
  void aDriverFromAJarAloneScalesItsQueueUpAndBackToZero() throws Exception {
    buildExamplePlugin();
    Path queue = Files.createDirectories(stage.directory.resolve("spool/scans"));
    stage.write(
        """
        app: stage
        state_dir: state
        plugins_dir: plugin/plugins
        connections: {files: {driver: spool, path: spool, command: [plugin/worker, "spool/{queue}"]}}
        queues: {scans: {sla: {target_seconds: 5}, workers: {min: 0, max: 3, linger_seconds: 1}}}
        limits: {max_cpu_percent: 1000}
        """);
    for (int job = 0; job < 12; job++) {
      Files.writeString(queue.resolve("job-" + job), "1");
    }
    assertThat(stage.start("check").finished().out())
        .contains("connection files: spool", "scans: 12 jobs waiting");

    Run manager = stage.start("run");
    stage.awaitWorkers(3);
    stage.awaitWorkers(0);
    assertThat(queue).isEmptyDirectory();
    assertThat(
            manager
                .signal("TERM")
                .finished()
                .err()
                .lines()
                .filter(line -> line.contains("did job-")))
        .hasSize(12);
  }

  @Test
  void theExamplePluginIsBuiltAndLoadedWithItsDependencies() throws Exception {
    buildExamplePlugin();
    stage.configure(
        "{strategy: hybrid, forecast: {forecaster: com.example.CappedForecaster, policy: com.example.AllOrNothingPolicy}}",
        "plugins_dir: plugin/plugins\nlisteners: [com.example.ScalingListener]");
    Path ramp =
        Files.write(
            stage.directory.resolve("ramp.jsonl"),
            IntStream.range(0, 6)
                .mapToObj(
                    i ->
                        "{\"at\":%d,\"queue\":\"jobs\",\"workers\":1,\"backlog\":%d}"
                            .formatted(1_800_000_000 + 5 * i, 20 * i * i))
                .toList());

    assertThat(stage.start("replay", ramp.toString()).finished().out().lines())
        .last()
        .asString()
        .contains("forecast=50.00/s R²=1.00", "\"arrival_rate\":50,");
    Run manager = stage.start("run");
    await()
        .atMost(Stage.PATIENCE)
        .until(() -> manager.out().contains("scaled queue=jobs workers=1 hosts=1"));
  }
}
