package dev.queueautoscale.bootstrap.measure;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.drivers.laravel.PauseKeys;
import dev.queueautoscale.drivers.laravel.database.LaravelTables;
import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.source.QueueQuery;
import dev.queueautoscale.sql.source.SqlSource;
import dev.queueautoscale.sql.testing.LocalDatabase;
import java.sql.Connection;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * What it costs a database to have a million of Laravel's jobs watched, with only Laravel's own
 * index.
 */
class MillionRowsRun {
  private static final int ROWS = 1_000_000;
  private static final int SECONDS = 30;
  private static final int TAKEN_A_SECOND = 50;

  @ParameterizedTest
  @EnumSource(ServerDatabase.Dialect.class)
  void waitingAndThenDelayed(ServerDatabase.Dialect dialect) throws Exception {
    long now = Instant.now().getEpochSecond();
    try (LocalDatabase server = new LocalDatabase(dialect);
        Connection app = server.connect();
        Statement sql = app.createStatement()) {
      for (boolean waiting : List.of(true, false)) {
        String table = waiting ? "waiting_jobs" : "delayed_jobs";
        sql.execute(
            "CREATE TABLE %s (id BIGINT PRIMARY KEY, queue VARCHAR(255), payload TEXT, attempts SMALLINT, reserved_at INTEGER, available_at INTEGER)"
                .formatted(table));
        for (int from = 0; from < ROWS; from += 100_000) {
          sql.execute(
              """
              INSERT INTO %s WITH RECURSIVE part(i) AS (SELECT 0 UNION ALL SELECT i + 1 FROM part WHERE i < 999)
              SELECT %s + 1000 * a.i + b.i AS n, 'default', repeat('x', 300), 0, NULL, %s FROM part a, part b WHERE a.i < 100 ORDER BY n"""
                  .formatted(table, from, waiting ? now - 3000 : now + 86_400));
        }
        sql.execute("CREATE INDEX %1$s_queue ON %1$s (queue)".formatted(table));
        sql.execute(
            (dialect == ServerDatabase.Dialect.POSTGRESQL ? "VACUUM ANALYZE " : "ANALYZE TABLE ")
                + table);
        System.out.printf(
            "a million %s on %s: %s%n", table, dialect, watch(server, sql, table, waiting));
      }
    }
  }

  private static String watch(LocalDatabase server, Statement sql, String table, boolean waiting)
      throws Exception {
    QueueQuery tables = new LaravelTables(table, ofSeconds(90), PauseKeys.NONE);
    try (QueueSource source =
        new SqlSource(
            ServerDatabase.parse(server.url(), Optional.empty()), tables, InstantSource.system())) {
      Duration start = server.cpuTime();
      int reads = 1;
      for (QueueReading first = read(source);
          first.backlog() + first.hints().delayed() < ROWS;
          first = read(source)) {
        Thread.sleep(1000);
        reads++;
      }
      Duration counted = server.cpuTime();
      long began = System.nanoTime();
      for (int second = 1; second <= SECONDS; second++) {
        // The server's time for this counts too.
        sql.execute(
            waiting
                ? "DELETE FROM %s WHERE id BETWEEN %s AND %s"
                    .formatted(table, (second - 1) * TAKEN_A_SECOND, second * TAKEN_A_SECOND - 1)
                : "INSERT INTO %s VALUES (%s, 'default', '', 0, NULL, %s)"
                    .formatted(table, ROWS + second, Instant.now().getEpochSecond()));
        Thread.sleep(1000);
        assertThat(read(source).backlog())
            .isEqualTo(waiting ? ROWS - second * TAKEN_A_SECOND : second);
      }
      double percent =
          100.0 * server.cpuTime().minus(counted).toNanos() / (System.nanoTime() - began);
      return "%.1f%% of a core, after a first count of %d ms in %d reads"
          .formatted(percent, counted.minus(start).toMillis(), reads);
    }
  }

  private static QueueReading read(QueueSource source) {
    Instant now = Instant.now();
    ReadResult result = source.read(List.of("default"), now).get("default");
    source.discover(List.of("*"), now);
    return ((ReadResult.Seen) result).reading();
  }
}
