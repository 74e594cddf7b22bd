package dev.queueautoscale.sql.source;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.contract.QueueSourceContract;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.SqliteDatabase;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SqlSourceTest extends QueueSourceContract {
  private static final QueueQuery TABLE =
      new JobTable(
          "jobs",
          Optional.of("queue"),
          Optional.of("available_at"),
          Optional.of("reserved_at"),
          List.of("failed_at"),
          Optional.empty());

  @TempDir private Path directory;
  private Connection app;
  private QueueQuery query = TABLE;

  @BeforeEach
  void create() throws SQLException {
    app = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("my jobs?.db").toUri());
    execute(
        "CREATE TABLE jobs (id INTEGER PRIMARY KEY, queue TEXT, available_at, reserved_at, failed_at)");
  }

  @AfterEach
  void close() throws SQLException {
    app.close();
  }

  private void execute(String sql, Object... values) throws SQLException {
    try (PreparedStatement statement = app.prepareStatement(sql)) {
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      statement.execute();
    }
  }

  @Override
  protected QueueSource source() {
    return new SqlSource(
        new SqliteDatabase(directory.resolve("my jobs?.db"), directory), query, clock::now);
  }

  @Override
  protected void push(String queue, int jobs) throws SQLException {
    for (int i = 0; i < jobs; i++) {
      execute(
          "INSERT INTO jobs (queue, available_at) VALUES (?, ?)",
          queue,
          clock.now().getEpochSecond());
    }
  }

  @Override
  protected void take(String queue, int jobs) throws SQLException {
    execute(
        "DELETE FROM jobs WHERE id IN (SELECT id FROM jobs WHERE queue = ? ORDER BY id LIMIT ?)",
        queue,
        jobs);
  }

  @Override
  protected QueueSource unreachable() {
    return new SqlSource(
        new SqliteDatabase(directory.resolve("missing.db"), directory), TABLE, clock::now);
  }

  private String failure() {
    return ((ReadResult.Blind) source().read(List.of("emails"), clock.now()).get("emails"))
        .reason();
  }

  @Test
  void lockedFailedAndFutureRowsAreNoBacklog() throws SQLException {
    long hourAgo = clock.now().getEpochSecond() - 3600;
    execute(
        "INSERT INTO jobs (queue, available_at, reserved_at, failed_at) VALUES ('emails', ?1, ?1, NULL), ('emails', ?1, NULL, ?1), ('emails', ?1 + 9000, NULL, NULL)",
        hourAgo);
    assertThat(read("emails").backlog()).isZero();
    assertThat(read("emails").counters().inFlight()).hasValue(1);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1799999990",
        "1799999990000",
        "1799999990000000",
        "1799999990000000000",
        "julianday('2027-01-15 07:59:50')",
        "'1799999990'",
        "'2027-01-15 07:59:50'",
        "'2027-01-15T08:59:50.000+01:00'"
      })
  void readsEachWayOfStoringATime(String stamp) throws SQLException {
    execute("INSERT INTO jobs (queue, available_at) VALUES ('emails', " + stamp + ")");
    assertThat(read("emails").oldestAge()).contains(Age.of(ofSeconds(10)));
  }

  @Test
  void aColumnOfUnreadableTimesIsAnErrorButOneStrayIsNot() throws SQLException {
    execute(
        "INSERT INTO jobs (queue, available_at) VALUES ('emails', '2027-06-01 00:00:00 +0000 UTC')");
    assertThat(failure()).contains("columns.due_at", "+0000 UTC");
    push("emails", 1);
    assertThat(read("emails").backlog()).isEqualTo(2);
  }

  @Test
  void aMisspeltColumnIsAnErrorAndNotAnEmptyQueue() {
    query =
        new JobTable(
            "jobs",
            Optional.of("queu"),
            Optional.empty(),
            Optional.empty(),
            List.of(),
            Optional.empty());
    assertThat(failure()).contains("no such column: queu");
  }

  @Test
  void aQueryGetsTheQueueAsAParameter() throws SQLException {
    push("it's", 3);
    query =
        new CustomQuery(
            "SELECT count(*) AS Backlog, length(':queue') AS oldest_age_seconds, length(:queue) AS completed_total FROM jobs WHERE queue = :queue");
    assertThat(read("it's"))
        .isEqualTo(
            new QueueReading(
                3,
                Optional.of(Age.of(ofSeconds(6))),
                false,
                new Counters(
                    OptionalLong.empty(),
                    OptionalLong.empty(),
                    OptionalLong.of(4),
                    OptionalLong.empty())));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "SELECT count(*) AS backlog FROM jobs WHERE 0 GROUP BY queue | no row",
        "SELECT count(*) AS backlog FROM jobs WHERE available_at < :now | no parameter but :queue",
        "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i FROM n) SELECT count(*) AS backlog FROM n | interrupted",
        "SELECT 1 AS backlog UNION SELECT 2 | several rows",
        "SELECT NULL AS backlog | never NULL",
        "SELECT -1 AS backlog | below 0",
        "SELECT count(*) FROM jobs | use AS",
        "SELECT queue AS backlog FROM jobs | not a number",
        "DELETE FROM jobs RETURNING 1 AS backlog | readonly"
      })
  void aDoubtfulQueryIsBlindAndChangesNothing(String sql, String reason) throws SQLException {
    push("emails", 1);
    query = new CustomQuery(sql);
    assertThat(failure()).contains(reason);
    query = TABLE;
    assertThat(read("emails").backlog()).isEqualTo(1);
  }

  @Test
  void aSlowQueryIsRunOnlyAsOftenAsItsShareOfTheTimeAllows() throws SQLException {
    AtomicLong nanos = new AtomicLong();
    QueueQuery slow =
        () ->
            (session, queues) -> {
              nanos.addAndGet(ofMillis(300).toNanos());
              return Map.of(
                  "q",
                  new ReadResult.Seen(
                      QueueReading.of(1, Duration.between(Instant.EPOCH, clock.now()))));
            };
    try (QueueSource source =
        new SqlSource(
            new SqliteDatabase(directory.resolve("my jobs?.db"), directory),
            slow,
            clock::now,
            nanos::get)) {
      for (int second = 0; second < 300; second++) {
        clock.sleep(ofSeconds(1));
        long spent = nanos.get();
        QueueReading reading =
            ((ReadResult.Seen) source.read(List.of("q"), clock.now()).get("q")).reading();
        assertThat(reading.backlog()).isOne();
        assertThat(reading.oldestAge())
            .contains(Age.of(Duration.between(Instant.EPOCH, clock.now())));
        assertThat(reading.hints().newestJobAge())
            .as("a reading that is only repeated proves no worker idle")
            .isEqualTo(Optional.of(Duration.ZERO).filter(any -> nanos.get() == spent));
      }
    }
    assertThat(Duration.ofNanos(nanos.get())).isBetween(ofSeconds(9), ofSeconds(13));
  }

  @Nested
  class LargeTable extends LargeTableContract {
    @Override
    protected Connection connect() throws SQLException {
      return DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("large.db"));
    }

    @Override
    protected Database database() {
      return new SqliteDatabase(directory.resolve("large.db"), directory);
    }
  }
}
