package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.testing.LocalDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/** The real workers of four libraries with job tables, on one PostgreSQL and under one manager. */
@Tag("frameworks")
@Execution(ExecutionMode.CONCURRENT)
class JobTablesIT {
  private static final List<String> APPS =
      List.of("symfony", "delayed-job", "pg-boss", "graphile-worker");
  private static final int SLA_SECONDS = 15;
  private static final int BURST = 16;
  private static final int DELAY_SECONDS = 15;

  /** Longer than any of these workers' own grace. */
  private static final Duration PAST_ANY_GRACE = ofSeconds(6);

  @TempDir private Path directory;
  private final Map<String, String> environment = new HashMap<>();
  private Stage stage;

  @Test
  void everyJobRunsOnceThroughAScaleDownAPauseAndARestartOfTheDatabase() throws Exception {
    try (LocalRedis redis = new LocalRedis(directory);
        LocalDatabase database = new LocalDatabase(ServerDatabase.Dialect.POSTGRESQL);
        Stage opened = new Stage(directory, "127.0.0.1", redis.port)) {
      stage = opened;
      environment.put("DB_URL", database.url());
      environment.put("NODE_PATH", App.NODE_MODULES.toString());
      configure();
      produce(0, 0, 0);
      Stage.Run manager = stage.start(environment, "run").logs("managing");
      assertThat(stage.workers()).isEmpty();

      produce(1, 3600, 0);
      awaitEach(manager, app -> started(app).size() == 1);
      produce(BURST, 1, 0);
      awaitEach(manager, app -> done(app).size() == BURST);
      assertThat(APPS)
          .allMatch(app -> Set.copyOf(started(app)).size() > 2, "has had three workers");
      awaitWorkers(manager, APPS.size());

      stage.order("state", Controls::pausingAll);
      await()
          .pollInterval(ofMillis(500))
          .during(PAST_ANY_GRACE)
          .atMost(Stage.PATIENCE)
          .until(() -> stage.workers().size() == APPS.size());
      for (String app : APPS) {
        Files.writeString(directory.resolve(app + ".finish"), "");
      }
      awaitEach(manager, app -> done(app).size() == BURST + 1);
      awaitWorkers(manager, 0);
      stage.order("state", Controls::resumingAll);

      produce(1, 0, DELAY_SECONDS);
      database.restartPostgres(() -> manager.logs("refused"));
      awaitEach(manager, app -> done(app).size() == BURST + 2);
      awaitWorkers(manager, 0);

      assertThat(manager.signal("TERM").finished().err())
          .doesNotContain("exited with", "killed", LocalDatabase.PASSWORD);
      APPS.forEach(this::assertEachJobRanOnceAndTheLastOnTime);
      assertNoJobIsLeft(database);
    }
  }

  private void configure() throws IOException {
    stage.write(
        """
        app: stage
        state_dir: state
        connections:
          symfony: {driver: symfony, url: "${DB_URL}", command: ["%1$s/symfony/work", "{queue}"], env: {JOB_LOG: "%2$s/symfony"}}
          delayed-job: {driver: delayed-job, url: "${DB_URL}", command: ["%1$s/delayed-job/work", "{queue}"], env: {JOB_LOG: "%2$s/delayed-job"}}
          pg-boss: {driver: pg-boss, url: "${DB_URL}", command: ["%1$s/pg-boss/work", "{queue}"], env: {JOB_LOG: "%2$s/pg-boss"}}
          graphile-worker:
            driver: graphile-worker
            url: ${DB_URL}
            directory: "%1$s/graphile-worker"
            command: ["%3$s/.bin/graphile-worker"]
            env: {DATABASE_URL: "${DB_URL}", JOB_LOG: "%2$s/graphile-worker"}
        queues:
          all-queues: {connection: graphile-worker}
        sla_defaults: {sla: {target_seconds: %4$d}, workers: {min: 0, max: 4, linger_seconds: 1}}
        limits: {max_cpu_percent: 1000}
        """
            .formatted(App.APPS, directory, App.NODE_MODULES, SLA_SECONDS));
  }

  private void produce(int jobs, int seconds, int delay) throws IOException {
    List<Process> producers = new ArrayList<>();
    for (String app : APPS) {
      ProcessBuilder producer =
          new ProcessBuilder(
                  App.APPS.resolve(app).resolve("produce").toString(),
                  "work",
                  "" + jobs,
                  "" + seconds,
                  "" + delay)
              .redirectErrorStream(true);
      producer.environment().putAll(environment);
      producers.add(producer.start());
    }
    for (Process producer : producers) {
      App.finished(producer);
    }
  }

  private static void awaitEach(Stage.Run manager, Predicate<String> condition) {
    await()
        .atMost(Stage.PATIENCE)
        .untilAsserted(() -> assertThat(APPS).as(manager::err).allMatch(condition));
  }

  private void awaitWorkers(Stage.Run manager, int count) {
    await()
        .atMost(Stage.PATIENCE)
        .pollInterval(ofMillis(500))
        .untilAsserted(() -> assertThat(stage.workers()).as(manager::err).hasSize(count));
  }

  private List<String> started(String app) {
    return Stage.read(directory.resolve(app + ".started")).lines().toList();
  }

  /** Each with its id, and when it was enqueued, begun and done. */
  private List<String[]> done(String app) {
    return Stage.read(directory.resolve(app)).lines().map(line -> line.split(" ")).toList();
  }

  private void assertEachJobRanOnceAndTheLastOnTime(String app) {
    assertThat(started(app)).as(app).hasSize(BURST + 2);
    assertThat(done(app)).as(app).map(job -> job[0]).hasSize(BURST + 2).doesNotHaveDuplicates();
    List<Double> waits =
        done(app).stream()
            .map(job -> Double.parseDouble(job[2]) - Double.parseDouble(job[1]))
            .toList();
    double late = waits.get(BURST + 1) - DELAY_SECONDS;
    System.out.printf(
        "%s: longest wait of the burst %.1f s, of the delayed job %.1f s%n",
        app, Collections.max(waits.subList(0, BURST)), late);
    assertThat(late).as(app).isBetween(-1.0, (double) SLA_SECONDS);
  }

  /** A row that a stop left locked would run again hours later. */
  private static void assertNoJobIsLeft(LocalDatabase database) throws SQLException {
    try (java.sql.Connection connection = database.connect();
        Statement sql = connection.createStatement();
        ResultSet left =
            sql.executeQuery(
                """
                SELECT 'symfony' FROM messenger_messages UNION SELECT 'delayed-job' FROM delayed_jobs
                UNION SELECT 'pg-boss' FROM pgboss.job WHERE name = 'work' AND state <> 'completed'
                UNION SELECT 'graphile-worker' FROM graphile_worker.jobs""")) {
      assertThat(left.next() ? left.getString(1) : "").as("the app that has a job left").isEmpty();
    }
  }
}
