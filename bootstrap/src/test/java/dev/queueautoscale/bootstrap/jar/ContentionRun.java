package dev.queueautoscale.bootstrap.jar;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.testing.LocalDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Real workers on a real PostgreSQL, whose jobs each hold one of a few locks until that ends. */
class ContentionRun {
  private static final int LOCKS = 4;
  private static final int MAX = 40;
  private static final double JOB_SECONDS = 0.25;

  /** The locks let 16 jobs a second through. */
  private static final int JOBS_A_SECOND = 24;

  private static final int CONTENDED_SECONDS = 270;
  private static final int WATCHED_SECONDS = 120;

  private static final String SCHEMA =
      """
      CREATE TABLE contention AS SELECT true AS is_on;
      CREATE TABLE done (at timestamptz DEFAULT clock_timestamp());
      CREATE TABLE jobs (id serial PRIMARY KEY, queue text DEFAULT 'jobs',
          available_at timestamptz DEFAULT now(), reserved_at timestamptz);
      CREATE FUNCTION take() RETURNS int LANGUAGE sql AS $$
        UPDATE jobs SET reserved_at = now() WHERE id = (SELECT id FROM jobs
            WHERE reserved_at IS NULL ORDER BY id LIMIT 1 FOR UPDATE SKIP LOCKED) RETURNING id $$;
      CREATE FUNCTION work(job int) RETURNS int LANGUAGE sql AS $$
        SELECT pg_advisory_xact_lock(job %% %d) FROM contention WHERE is_on;
        SELECT pg_sleep(%s);
        DELETE FROM jobs WHERE id = job;
        INSERT INTO done DEFAULT VALUES RETURNING job $$;
      """
          .formatted(LOCKS, JOB_SECONDS);

  private static final String CONFIG =
      """
      app: stage
      state_dir: state
      connections:
        main: %s
      queues:
        jobs:
          workers: {min: 0, max: %d}
          command: [bash, "%s", "%s", "%s"]
      limits: {max_cpu_percent: 1000}
      """;

  @TempDir Path directory;
  @TempDir Path data;

  @Test
  void fromAList() throws Exception {
    settlesNearTheKneeAndGrowsWhenTheContentionEnds("redis-list");
  }

  @Test
  void fromATable() throws Exception {
    settlesNearTheKneeAndGrowsWhenTheContentionEnds("sql");
  }

  private void settlesNearTheKneeAndGrowsWhenTheContentionEnds(String driver) throws Exception {
    boolean list = driver.equals("redis-list");
    try (LocalRedis redis = new LocalRedis(data);
        LocalDatabase postgres = new LocalDatabase(ServerDatabase.Dialect.POSTGRESQL);
        Connection connection = postgres.connect();
        Statement sql = connection.createStatement();
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      sql.execute(SCHEMA);
      String source =
          list
              ? "{driver: redis-list, url: 'redis://127.0.0.1:" + redis.port + "'}"
              : "{driver: sql, table: jobs, url: '" + postgres.url() + "'}";
      Path worker = Path.of("src/test/resources/lock-worker").toAbsolutePath();
      stage.write(CONFIG.formatted(source, MAX, worker, postgres.url(), list ? redis.port : ""));
      stage.start("run").logs("managing");

      List<Integer> pool = new ArrayList<>();
      long start = System.currentTimeMillis();
      double rate = 0;
      while (pool.size() < CONTENDED_SECONDS + WATCHED_SECONDS) {
        if (list) {
          stage.push(JOBS_A_SECOND, JOB_SECONDS);
        } else {
          sql.execute(
              "INSERT INTO jobs (queue) SELECT 'jobs' FROM generate_series(1, "
                  + JOBS_A_SECOND
                  + ")");
        }
        pool.add(stage.workers().size());
        if (pool.size() == CONTENDED_SECONDS) {
          rate = doneASecond(sql);
          System.out.print(stage.start("explain", "jobs").finished().out());
          System.out.print(stage.start("status").finished().out());
          sql.execute("UPDATE contention SET is_on = false");
        }
        Thread.sleep(Math.max(0, start + 1000L * pool.size() - System.currentTimeMillis()));
      }
      report(driver, pool, rate);
    }
  }

  private static double doneASecond(Statement sql) throws SQLException {
    try (ResultSet row =
        sql.executeQuery(
            "SELECT count(*) FROM done WHERE at > now() - interval '%d s'"
                .formatted(WATCHED_SECONDS))) {
      assertThat(row.next()).isTrue();
      return row.getDouble(1) / WATCHED_SECONDS;
    }
  }

  private static void report(String driver, List<Integer> pool, double rate) {
    List<Integer> settled = pool.subList(CONTENDED_SECONDS - WATCHED_SECONDS, CONTENDED_SECONDS);
    List<Integer> freed = pool.subList(CONTENDED_SECONDS, pool.size());
    double mean = settled.stream().mapToInt(Integer::intValue).average().orElseThrow();
    long growingSeconds = freed.stream().takeWhile(workers -> workers <= 4 * LOCKS).count();
    System.out.printf("%s: workers each second %s%n", driver, pool);
    System.out.printf(
        "%s: %.1f workers (%d to %d) finish %.1f jobs/s; over %d again after %d s%n",
        driver,
        mean,
        Collections.min(settled),
        Collections.max(settled),
        rate,
        4 * LOCKS,
        growingSeconds);
    assertThat(mean).isLessThanOrEqualTo(2 * LOCKS);
    assertThat(rate).isGreaterThan(0.9 * LOCKS / JOB_SECONDS);
    assertThat(growingSeconds).isLessThan(WATCHED_SECONDS);
  }
}
