package dev.queueautoscale.bootstrap.jar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.bootstrap.stored.StoredTrees;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.redis.testing.SharedRedis;
import io.lettuce.core.api.sync.RedisCommands;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The built jar takes over from what release 0.1.0 stored, with its times moved to now. */
class UpgradeIT {
  private static final Path RELEASE = Path.of("src/test/resources/release-0.1.0");
  private static final long STORED_AT = 1798696731L;
  private static final Pattern TIME =
      Pattern.compile("(?<![\\w.-])(1798\\d{9}|1798\\d{6}(\\.\\d+)?|1\\.798\\d*E\\+9)\\b");
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final String KEY = "queue-autoscale:{shop}:";

  private final long secondsLater = Instant.now().getEpochSecond() - STORED_AT;
  private final Map<String, String> environment =
      new HashMap<>(Map.of("SECONDS_LATER", Long.toString(secondsLater)));
  private SharedRedis redis;
  private Stage stage;

  @BeforeEach
  void open(@TempDir Path directory) throws IOException {
    redis = SharedRedis.emptied();
    stage = new Stage(directory, redis.host(), redis.port());
    stage.write(Files.readString(RELEASE.resolve("queue-autoscale.yaml")));
    Files.copy(
        RELEASE.resolve("observe"),
        directory.resolve("observe"),
        StandardCopyOption.COPY_ATTRIBUTES);
  }

  @AfterEach
  void close() {
    stage.close();
  }

  private String movedToNow(String stored) {
    return TIME.matcher(stored)
        .replaceAll(
            time -> {
              long unit = time.group().matches("\\d{13}") ? 1000 : 1;
              return new BigDecimal(time.group())
                  .add(BigDecimal.valueOf(unit * secondsLater))
                  .toPlainString();
            });
  }

  /** Once it leads, the old checkpoint's job time and breach, the pause and the pin all hold. */
  private JsonNode assertCarriedOn(Stage.Run manager) throws IOException {
    JsonNode summary =
        await()
            .atMost(Stage.PATIENCE)
            .ignoreExceptionsInstanceOf(AssertionError.class)
            .until(
                () -> stage.start(environment, "status", "--json").json(),
                status ->
                    !status.path("leader_id").asText().startsWith("old-")
                        && status.at("/workloads/0/pending").isNumber());
    assertThat(summary.at("/workloads/0/explanation/inputs/job_seconds_measured").asBoolean())
        .isTrue();
    assertThat(summary.at("/workloads/0/sla_state").asText()).isEqualTo("breached");
    assertThat(manager.err()).doesNotContain("breached", "ERROR");
    assertThat(summary.at("/workloads/1/paused").asBoolean()).isTrue();
    assertThat(summary.path("workloads").findValuesAsText("target_workers"))
        .containsExactly("4", "0", "2");
    return summary;
  }

  @Test
  void aStateDirectoryWithLiveWorkersAndControls() throws IOException {
    Path state = stage.directory.resolve("state/only/shop");
    try (Stream<Path> files = Files.walk(RELEASE.resolve("state"))) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = state.resolve(RELEASE.resolve("state").relativize(file));
        Files.createDirectories(copy.getParent());
        String content = movedToNow(Files.readString(file));
        Files.writeString(
            copy,
            file.endsWith("worker.json")
                ? ofLiveWorker(content, copy.resolveSibling("output.log"))
                : content);
      }
    }
    Set<Long> workers = stage.awaitWorkers(6);

    Stage.Run manager =
        stage
            .start(environment, "run")
            .logs("jobs: adopted 4 workers")
            .logs("pinned: adopted 2 workers");
    assertCarriedOn(manager);
    assertThat(stage.workers()).isEqualTo(workers);
    manager.signal("TERM").finished();
    assertThat(stage.workers()).isEmpty();
  }

  /** Starts a worker as 0.1.0 did, and puts its process in place of the record's. */
  private static String ofLiveWorker(String record, Path output) throws IOException {
    Process worker =
        new ProcessBuilder("setsid", "sleep", "600")
            .redirectErrorStream(true)
            .redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()))
            .start();
    long ticks = Proc.stat(worker.pid()).orElseThrow().id().startTicks();
    return record
        .replaceAll(
            "\"pid\":\\d+,\"start_ticks\":\\d+",
            "\"pid\":" + worker.pid() + ",\"start_ticks\":" + ticks)
        .replaceAll("\"boot_id\":\"[^\"]*", "\"boot_id\":\"" + Proc.bootId());
  }

  @Test
  void aClusterInWhichOldManagersStillRun() throws IOException {
    environment.putAll(
        Map.of(
            "QUEUE_AUTOSCALE_CLUSTER_ENABLED",
            "true",
            "QUEUE_AUTOSCALE_MANAGER_ID",
            "new",
            "REDIS_URL",
            redis.url()));
    // The old managers send no more heartbeats, so their last ones are made to last.
    JsonNode old =
        JSON.readTree(
            movedToNow(Files.readString(RELEASE.resolve("redis.json")))
                .replaceAll("expires\\\\\":\\d", "expires\\\\\":9"));
    RedisCommands<String, String> client = redis.client();
    for (Map.Entry<String, JsonNode> key : old.properties()) {
      if (key.getValue().isTextual()) {
        client.set(key.getKey(), key.getValue().asText());
      }
      key.getValue()
          .properties()
          .forEach(field -> client.hset(key.getKey(), field.getKey(), field.getValue().asText()));
    }
    // The fixture has no expiry times, and a lease without one counts as damaged.
    client.expire(KEY + "lease", 600);

    Stage.Run manager = stage.start(environment, "run").logs("old-leader leads the cluster");
    assertThat(
            stage
                .start(environment, "cluster", "--json")
                .json()
                .at("/workloads/0/current_workers")
                .asInt())
        .isEqualTo(4);
    client.del(KEY + "lease");
    JsonNode summary = assertCarriedOn(manager);
    assertThat(summary.path("managers").findValuesAsText("manager_id"))
        .containsExactly("new", "old-follower", "old-leader");
    assertThat(summary.path("managers").findValuesAsText("config_differs")).containsOnly("false");
    assertThat(summary.path("total_workers").asInt()).isEqualTo(6);

    // An old manager would die of a field that it needs and doesn't find.
    assertHasFields(
        client.hget(KEY + "plan", "old-leader"), old.path(KEY + "plan").path("old-leader"));
    assertHasFields(
        client.hget(KEY + "heartbeats", "new"), old.path(KEY + "heartbeats").path("old-follower"));
    assertHasFields(client.get(KEY + "summary"), old.path(KEY + "summary"));
    stage.start(environment, "pause", "jobs").finished();
    assertHasFields(client.get(KEY + "controls"), old.path(KEY + "controls"));
  }

  /** What depends on the moment, such as the elements of a list, may be missing as a whole. */
  private static void assertHasFields(String written, JsonNode old) throws IOException {
    JsonNode now = JSON.readTree(written);
    for (JsonPointer field : StoredTrees.fields(JSON.readTree(old.asText()))) {
      if (now.at(field.head()).isObject() && !field.toString().contains("_workers/")) {
        assertThat(now.at(field).isMissingNode()).as("%s is missing", field).isFalse();
      }
    }
  }
}
