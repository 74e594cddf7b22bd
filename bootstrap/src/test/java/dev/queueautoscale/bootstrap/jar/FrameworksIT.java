package dev.queueautoscale.bootstrap.jar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.testing.LocalDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Each framework's own producer and workers under the built jar. They mostly wait, so they run side
 * by side.
 */
@Tag("frameworks")
class FrameworksIT {
  private static final Path APPS = Path.of("src/test/apps").toAbsolutePath();
  private static final int SLA_SECONDS = 15;

  /** Longer than the 25 s after which Sidekiq aborts a job. */
  private static final int LONG_JOB_SECONDS = 40;

  private record Done(String id, double enqueued, double started, double finished) {}

  private Stage stage;
  private Path app;
  private final Map<String, String> environment = new HashMap<>();

  @ParameterizedTest
  @Execution(ExecutionMode.CONCURRENT)
  @CsvSource({
    "laravel, laravel-redis, redis",
    "laravel, laravel-database, POSTGRESQL",
    "laravel, laravel-database, MARIADB",
    "sidekiq, sidekiq, redis",
    "celery, celery, redis",
    "bullmq, bullmq, redis",
    "rq, rq, redis"
  })
  void everyJobRunsOnceFromNoWorkersBackToNone(
      String name, String driver, String store, @TempDir Path directory) throws Exception {
    try (LocalRedis redis = new LocalRedis(directory);
        LocalDatabase database =
            store.equals("redis")
                ? null
                : new LocalDatabase(ServerDatabase.Dialect.valueOf(store));
        Stage opened = new Stage(directory, "127.0.0.1", redis.port)) {
      stage = opened;
      app = APPS.resolve(name);
      String variable = database == null ? "REDIS_URL" : "DB_URL";
      environment.putAll(
          Map.of(
              variable,
              database == null ? redis.url() + "/0" : database.url(),
              "JOB_LOG",
              directory.resolve("jobs").toString(),
              "NODE_PATH",
              Path.of("target/node_modules").toAbsolutePath().toString()));
      stage.write(
          """
          app: stage
          state_dir: state
          connections:
            main: {driver: %s, url: "${%s}", command: ["%s", "{queue}"]}
          sla_defaults: {sla: {target_seconds: %d}, workers: {max: 4, linger_seconds: 1}}
          limits: {max_cpu_percent: 1000}
          """
              .formatted(driver, variable, app.resolve("work"), SLA_SECONDS));
      produce(0, 0, 0);
      Stage.Run manager = stage.start(environment, "run").logs("managing");
      assertThat(stage.workers()).isEmpty();

      produce(40, 1, 0);
      await().atMost(Stage.PATIENCE).until(() -> stage.workers().size() > 1);
      awaitDone(40);

      scaleDownDuringALongJob();
      stage.awaitWorkers(0);

      produce(1, 0.1, 30);
      Done delayed = awaitDone(42).get(41);
      assertThat(delayed.started() - delayed.enqueued() - 30)
          .as(manager::err)
          .isBetween(-1.0, (double) SLA_SECONDS);
      stage.awaitWorkers(0);

      assertThat(manager.signal("TERM").finished().err())
          .doesNotContain(" ERROR ", "exited with", LocalDatabase.PASSWORD);
      assertThat(done()).hasSize(42).extracting(Done::id).doesNotHaveDuplicates();
      assertThat(done().subList(0, 40))
          .as(manager::err)
          .allMatch(job -> job.started() - job.enqueued() < 3 * SLA_SECONDS);
      System.out.printf(
          "%s on %s: longest wait of the burst %.1f s, of the delayed job %.1f s%n",
          driver,
          store,
          done().stream()
              .limit(40)
              .mapToDouble(job -> job.started() - job.enqueued())
              .max()
              .orElseThrow(),
          delayed.started() - delayed.enqueued() - 30);
    }
  }

  private void scaleDownDuringALongJob() throws Exception {
    produce(1, LONG_JOB_SECONDS, 0);
    await()
        .atMost(Stage.PATIENCE)
        .until(() -> Files.readAllLines(stage.directory.resolve("jobs.started")).size() == 41);
    stage.start(environment, "pause", "work").finished();
    double pausedAt = System.currentTimeMillis() / 1000.0;
    assertThat(awaitDone(41).get(40).finished() - pausedAt).isGreaterThan(25);
    stage.start(environment, "pause", "work", "--wait").finished();
    stage.start(environment, "resume").finished();
    assertThat(Files.readAllLines(stage.directory.resolve("jobs.started"))).hasSize(41);
  }

  private void produce(int jobs, double seconds, int delay) throws IOException {
    ProcessBuilder producer =
        new ProcessBuilder(
                app.resolve("produce").toString(),
                "work",
                String.valueOf(jobs),
                String.valueOf(seconds),
                String.valueOf(delay))
            .redirectErrorStream(true);
    producer.environment().putAll(environment);
    Process process = producer.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.onExit().join().exitValue()).as(output).isZero();
  }

  private List<Done> awaitDone(int jobs) {
    return await()
        .atMost(Stage.PATIENCE.plusSeconds(LONG_JOB_SECONDS))
        .until(this::done, all -> all.size() >= jobs);
  }

  private List<Done> done() throws IOException {
    Path log = stage.directory.resolve("jobs");
    return !Files.exists(log)
        ? List.of()
        : Files.readAllLines(log).stream()
            .map(line -> line.split(" "))
            .map(
                words ->
                    new Done(
                        words[0],
                        Double.parseDouble(words[1]),
                        Double.parseDouble(words[2]),
                        Double.parseDouble(words[3])))
            .toList();
  }
}
