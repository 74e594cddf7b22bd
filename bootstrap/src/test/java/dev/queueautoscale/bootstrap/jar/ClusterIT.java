package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.bootstrap.jar.Stage.Run;
import dev.queueautoscale.formats.json.PublicJson;
import dev.queueautoscale.redis.connection.RedisUrl;
import dev.queueautoscale.redis.coordination.RedisCoordinationStore;
import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.redis.testing.SharedRedis;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real managers on a real Redis. How fast they fail over is measured, not tested. */
class ClusterIT {
  private static final String CLUSTER =
      """
      cluster: {heartbeat_ttl_seconds: 8, leader_lease_seconds: 8, exclusive_grace_seconds: 5, redis_url: "%s"}
      http: {listen: "127.0.0.1:0"}
      """;

  private final Map<String, Run> managers = new HashMap<>();
  private LocalRedis coordination;
  private Stage stage;

  @BeforeEach
  void open(@TempDir Path directory) {
    SharedRedis queues = SharedRedis.emptied();
    coordination = new LocalRedis(directory);
    stage = new Stage(directory, queues.host(), queues.port());
  }

  @AfterEach
  void close() {
    stage.close();
    coordination.close();
  }

  private static Map<String, String> host(String name, String id, int database) {
    return Map.of(
        "QUEUE_AUTOSCALE_CLUSTER_ENABLED",
        "true",
        "HOST_NAME",
        name,
        "QUEUE_AUTOSCALE_MANAGER_ID",
        id,
        "DATABASE",
        String.valueOf(database));
  }

  private Run join(String id) throws IOException {
    managers.put(id, stage.start(host(id, id, 0), "run").logs("joined"));
    return managers.get(id);
  }

  private JsonNode summary() {
    try (CoordinationStore store =
        new RedisCoordinationStore(
            RedisUrl.parse(coordination.url()), "stage", ClusterTiming.DEFAULT)) {
      return new ObjectMapper().readTree(store.summary().map(PublicJson::of).orElse("{}"));
    } catch (JsonProcessingException e) {
      throw new IllegalStateException(e);
    }
  }

  private String awaitLeader(int managerCount, int workers, String not) {
    return await()
        .atMost(Stage.PATIENCE)
        .until(
            this::summary,
            seen ->
                seen.path("manager_count").asInt() == managerCount
                    && seen.path("total_workers").asInt() == workers
                    && !seen.path("leader_id").asText().equals(not))
        .path("leader_id")
        .asText();
  }

  @Test
  void threeManagersRideOutEveryKindOfLossWithoutLosingAJob() throws IOException {
    stage.configure("{workers: {min: 6, max: 6}}", CLUSTER.formatted(coordination.url()));
    for (String id : List.of("a", "b", "c")) {
      join(id);
    }
    String leader = awaitLeader(3, 6, "");
    stage.push(400, 1);

    managers.get(leader).signal("TERM").finished();
    String second = awaitLeader(2, 6, leader);
    join(leader);

    managers.get(second).signal("STOP");
    String third = awaitLeader(2, 6, second);
    managers.get(second).signal("CONT").logs(third + " leads the cluster");
    assertThat(awaitLeader(3, 6, "")).isEqualTo(third);

    managers.get(third).signal("KILL");
    awaitLeader(2, 6, third);
    stage.awaitWorkers(6);
    stage.awaitEveryJobDoneOnce();
  }

  @Test
  void aRedisRestartStopsNoWorker() throws IOException {
    stage.configure("{workers: {min: 2, max: 9}}", CLUSTER.formatted(coordination.url()));
    join("a");
    join("b");
    awaitLeader(2, 2, "");
    Set<Long> workers = stage.awaitWorkers(2);

    coordination.close();
    managers.values().forEach(manager -> manager.logs("cut off from the cluster"));
    coordination.start();

    awaitLeader(2, 2, "");
    await()
        .during(ofSeconds(10))
        .atMost(ofSeconds(12))
        .until(() -> stage.workers().equals(workers));
  }

  @Test
  void theClusterShowsItselfAndRefusesImpostors() throws IOException {
    stage.configure("{}", CLUSTER.formatted(coordination.url()));
    Run first = join("a");
    awaitLeader(1, 1, "");

    assertThat(stage.start(host("elsewhere", "x", 0), "cluster").finished().out())
        .contains("Hosts: hold", "leader", "jobs");
    assertThat(
            stage
                .start(host("elsewhere", "x", 0), "cluster", "--json")
                .json()
                .at("/scale_signal/action")
                .asText())
        .isEqualTo("hold");
    assertThat(
            new ObjectMapper().readTree(first.get("/api/cluster", "")).path("leader_id").asText())
        .isEqualTo("a");
    assertThat(
            new ObjectMapper()
                .readTree(first.get("/api/cluster/metrics", ""))
                .at("/0/name")
                .asText())
        .isEqualTo("queue_autoscale_cluster_managers");
    // .ci/run hands this file to promtool.
    assertThat(Files.writeString(Path.of("target/metrics.txt"), first.get("/metrics", "")))
        .content()
        .contains(
            "queue_autoscale_cluster_managers{cluster=\"stage\"} 1",
            "queue_autoscale_scaling_actions_total{");

    assertThat(
            stage
                .start(host("twin", "a", 0), "run")
                .logs("another host has the manager id 'a'")
                .exitCode())
        .isEqualTo(2);
    assertThat(
            stage
                .start(host("staging", "s", 1), "run")
                .logs("reads its queues from elsewhere")
                .exitCode())
        .isEqualTo(2);
  }

  @Test
  void aFrozenManagersExclusiveWorkerIsStoppedBeforeItsSuccessorStarts() throws IOException {
    stage.configure("{profile: exclusive}", CLUSTER.formatted(coordination.url()));
    join("a");
    Set<Long> first = stage.awaitWorkers(1);
    join("b");
    managers.get("a").signal("STOP");

    await()
        .atMost(Stage.PATIENCE)
        .pollInterval(ofMillis(50))
        .until(
            () -> {
              Set<Long> now = stage.workers();
              assertThat(now).hasSizeLessThanOrEqualTo(1);
              return !now.isEmpty() && !now.equals(first);
            });
  }
}
