package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.testing.LocalDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Real frameworks whose jobs fail or overrun, under the built jar. They mostly wait, so they run
 * side by side.
 */
@Tag("frameworks")
@Execution(ExecutionMode.CONCURRENT)
class TroubledAppsIT {
  private static final Path APPS = Path.of("src/test/apps").toAbsolutePath();

  private final Map<String, String> environment = new HashMap<>();
  private LocalRedis redis;
  private Stage stage;
  private Path app;
  private int mostWorkers = 3;

  @BeforeEach
  void open(@TempDir Path directory) {
    redis = new LocalRedis(directory);
    stage = new Stage(directory, "127.0.0.1", redis.port);
    environment.put("REDIS_URL", redis.url() + "/0");
    environment.put("JOB_LOG", directory.resolve("jobs").toString());
    environment.put("NODE_PATH", Path.of("target/node_modules").toAbsolutePath().toString());
  }

  @AfterEach
  void close() {
    stage.close();
    redis.close();
  }

  private Stage.Run manage(String driver, String options) throws IOException {
    app = APPS.resolve(driver.replaceFirst("-.*", ""));
    produce(0, 0);
    stage.write(
        """
        app: stage
        state_dir: state
        http: {listen: "127.0.0.1:0"}
        connections:
          main: {driver: %s, url: "${%s}", command: ["%s", "{queue}", %s]}
        queues: {work: {sla: {target_seconds: 10}, workers: {min: 0, max: %s, sleep_seconds: 1}}}
        limits: {max_cpu_percent: 1000}
        """
            .formatted(
                driver,
                environment.containsKey("DB_URL") ? "DB_URL" : "REDIS_URL",
                app.resolve("work"),
                options,
                mostWorkers));
    Stage.Run manager = stage.start(environment, "run").logs("managing");
    await()
        .atMost(Stage.PATIENCE)
        .ignoreExceptions()
        .until(() -> workload(manager).path("pending").isNumber());
    return manager;
  }

  private void produce(int jobs, double seconds) throws IOException {
    ProcessBuilder producer =
        new ProcessBuilder(
                app.resolve("produce").toString(),
                "work",
                String.valueOf(jobs),
                String.valueOf(seconds))
            .inheritIO();
    producer.environment().putAll(environment);
    assertThat(producer.start().onExit().join().exitValue()).isZero();
  }

  private static JsonNode workload(Stage.Run manager) throws IOException {
    return new ObjectMapper().readTree(manager.get("/api/cluster", "")).path("workloads").path(0);
  }

  private void awaitFailures(Stage.Run manager, int least, int most) throws IOException {
    await()
        .atMost(Stage.PATIENCE)
        .pollInterval(ofMillis(500))
        .untilAsserted(
            () -> {
              JsonNode counted = workload(manager).path("failures_per_minute");
              assertThat(counted.asInt())
                  .as(() -> counted + " failures counted\n" + manager.err())
                  .isBetween(least, most);
            });
    manager.logs("Many jobs are failing");
    assertThat(manager.get("/metrics", "")).contains("queue_autoscale_jobs_failures{");
  }

  @ParameterizedTest
  @CsvSource({"sidekiq, ''", "bullmq, ''", "celery, -E", "rq, ''"})
  void everyFailureIsCounted(String driver, String options) throws IOException {
    Stage.Run manager = manage(driver, options);
    produce(12, -0.05);
    awaitFailures(manager, 12, 12);
  }

  @Test
  void laravelsFailedJobsAreCounted() throws IOException {
    try (LocalDatabase database = new LocalDatabase(ServerDatabase.Dialect.POSTGRESQL)) {
      environment.put("DB_URL", database.url());
      Stage.Run manager = manage("laravel-database", "--sleep=1");
      produce(12, -0.05);
      awaitFailures(manager, 12, 12);
    }
  }

  @Test
  void jobsThatFailAndRetryAtOnceAreASurge() throws IOException {
    Stage.Run manager = manage("laravel-redis", "--sleep=1, --tries=0");
    produce(2, -0.05);
    awaitFailures(manager, 20, Integer.MAX_VALUE);
    assertThat(stage.start(environment, "status").finished().out())
        .contains("failures in the last minute");
  }

  @Test
  void aJobThatOutlivesItsReservationGetsNoWorkerThatWouldRunItAgain() throws IOException {
    environment.put("RETRY_AFTER", "4");
    Stage.Run manager = manage("laravel-redis", "--sleep=1, --tries=3");
    produce(1, 20);
    await().atMost(Stage.PATIENCE).until(() -> Files.exists(stage.directory.resolve("jobs")));
    assertThat(Files.readAllLines(stage.directory.resolve("jobs.started")))
        .as(manager::err)
        .hasSize(1);
    manager.logs("longer than retry_after");
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 0", "0, 2, 1"})
  void celerysHeldTaskIsRunningOrWaitingAsItsWorkerShows(String acksLate, int tasks, int waiting)
      throws IOException {
    environment.put("ACKS_LATE", acksLate);
    mostWorkers = 1;
    Stage.Run manager = manage("celery", "--prefetch-multiplier=1");
    produce(tasks, 600);
    await()
        .atMost(Stage.PATIENCE)
        .until(() -> Files.exists(stage.directory.resolve("jobs.started")));
    await()
        .atMost(Stage.PATIENCE)
        .during(ofSeconds(10))
        .pollInterval(ofMillis(500))
        .untilAsserted(
            () ->
                assertThat(workload(manager).path("pending").asInt())
                    .as(manager::err)
                    .isEqualTo(waiting));
  }
}
