package dev.queueautoscale.sql.source;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.contract.QueueSourceContract;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.testing.LocalDatabase;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The SQL drivers on a real server. */
@Tag("frameworks")
abstract class ServerContract extends QueueSourceContract {
  private static final JobTable TABLE =
      new JobTable(
          "jobs",
          Optional.of("queue"),
          Optional.of("available_at"),
          Optional.of("reserved_at"),
          List.of("failed_at"),
          Optional.empty());

  private Connection app;
  private QueueQuery query = TABLE;
  private QueueSource source;

  protected abstract LocalDatabase server();

  protected abstract String timestampType();

  @BeforeEach
  void create() throws SQLException {
    app = server().connect();
    execute("DROP TABLE IF EXISTS jobs, stamped");
    execute(
        "CREATE TABLE jobs (id SERIAL PRIMARY KEY, queue VARCHAR(255), available_at INTEGER, reserved_at INTEGER, failed_at INTEGER)");
  }

  @AfterEach
  void close() throws SQLException {
    source().close();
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

  private long in(long seconds) {
    return clock.now().getEpochSecond() + seconds;
  }

  private String failure(QueueSource of) {
    return ((ReadResult.Blind) of.read(List.of("q"), clock.now()).get("q")).reason();
  }

  @Override
  protected QueueSource source() {
    if (source == null) {
      source =
          new SqlSource(ServerDatabase.parse(server().url(), Optional.empty()), query, clock::now);
    }
    return source;
  }

  @Override
  protected void push(String queue, int jobs) throws SQLException {
    for (int i = 0; i < jobs; i++) {
      execute("INSERT INTO jobs (queue, available_at) VALUES (?, ?)", queue, in(0));
    }
  }

  @Override
  protected void take(String queue, int jobs) throws SQLException {
    execute(
        "DELETE FROM jobs WHERE id IN (SELECT id FROM (SELECT id FROM jobs WHERE queue = ? ORDER BY id LIMIT ?) oldest)",
        queue,
        jobs);
  }

  @Override
  protected QueueSource unreachable() {
    return new SqlSource(
        ServerDatabase.parse(server().url(), Optional.of("wrong-password")), query, clock::now);
  }

  private void lockedFailedAndFuture() throws SQLException {
    execute(
        "INSERT INTO jobs (queue, available_at, reserved_at, failed_at) VALUES ('q', ?, ?, NULL), ('failed', ?, NULL, 1), ('q', ?, NULL, NULL)",
        in(-3600),
        in(-3600),
        in(-3600),
        in(3600));
  }

  @Test
  void lockedFailedAndFutureRowsAreNoBacklog() throws SQLException {
    lockedFailedAndFuture();
    assertThat(
            List.of(
                read("q").backlog(), read("failed").backlog(), read("q").inFlight().orElseThrow()))
        .containsExactly(0L, 0L, 1L);
    assertThat(source().discover(List.of("*"), clock.now()).queues()).containsOnly("q");
  }

  @Test
  void readsTimestamps() throws SQLException {
    execute("CREATE TABLE stamped (run_at " + timestampType() + ")");
    execute("INSERT INTO stamped VALUES ('2027-01-15 07:59:50'), ('2027-01-15 08:00:50')");
    query =
        new JobTable(
            "stamped",
            Optional.empty(),
            Optional.of("run_at"),
            Optional.empty(),
            List.of(),
            Optional.empty());
    assertThat(read("q")).isEqualTo(QueueReading.of(1, ofSeconds(10)));
  }

  @Test
  void aQueryGetsItsQueue() throws SQLException {
    push("it's", 3);
    query = new CustomQuery("SELECT count(*) AS backlog FROM jobs WHERE queue = :queue");
    assertThat(read("it's").backlog()).isEqualTo(3);
  }

  @Test
  void aQueryCannotWrite() throws SQLException {
    push("q", 1);
    query = new CustomQuery("DELETE FROM jobs RETURNING id AS backlog");
    assertThat(failure(source())).containsIgnoringCase("read").containsIgnoringCase("only");
  }

  @Test
  void aRefusalDoesNotShowThePassword() {
    assertThat(failure(unreachable())).contains("app").doesNotContain("wrong-password");
  }

  @Nested
  class LargeTable extends LargeTableContract {
    @Override
    protected Connection connect() throws SQLException {
      return server().connect();
    }

    @Override
    protected Database database() {
      return ServerDatabase.parse(server().url(), Optional.empty());
    }
  }
}
