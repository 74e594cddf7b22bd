package dev.queueautoscale.drivers.jobtables;

import static dev.queueautoscale.drivers.jobtables.JobTableWorkers.ALL_QUEUES;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.contract.QueueSourceContract;
import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.ServerDatabase;
import dev.queueautoscale.sql.database.SqliteDatabase;
import dev.queueautoscale.sql.database.SqliteLibrary;
import dev.queueautoscale.sql.source.SqlSource;
import dev.queueautoscale.sql.testing.SharedDatabase;
import java.nio.file.Path;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What every library's tables are read as. Each test has a schema or a file of its own. */
public abstract class JobTablesContract extends QueueSourceContract {
  /** The states that every library has for a job. */
  public enum Job {
    WAITING,
    DELAYED,
    RUNNING,
    /** Its worker died, and its lock ran out a minute ago. */
    ABANDONED,
    /** For good, after one attempt. */
    FAILED
  }

  @TempDir protected Path directory;
  private Database database;
  private java.sql.Connection app;
  private QueueSource source;
  private int lastId;

  protected abstract JobTables tables();

  /** Statements between semicolons, in which {@code @TIME} is the type of a time. */
  protected abstract String schema();

  protected abstract void add(String queue, Job job) throws SQLException;

  /** A server, or else SQLite. */
  protected Optional<ServerDatabase.Dialect> dialect() {
    return Optional.of(ServerDatabase.Dialect.POSTGRESQL);
  }

  @BeforeEach
  final void createTables() throws SQLException {
    if (dialect().isPresent()) {
      database = SharedDatabase.emptied(dialect().get());
      app = database.open();
    } else {
      database = new SqliteDatabase(directory.resolve("app.db"), directory);
      SqliteLibrary.load(directory);
      app = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("app.db"));
      execute("PRAGMA synchronous = OFF");
    }
    String time =
        dialect().equals(Optional.of(ServerDatabase.Dialect.POSTGRESQL))
            ? "timestamp"
            : "datetime(6)";
    for (String statement : schema().replace("@TIME", time).split(";", -1)) {
      execute(statement);
    }
    source = open(database, JobTablesQuery.Recurring.AS_THE_TABLES_SAY, false);
  }

  @AfterEach
  final void close() throws SQLException {
    source.close();
    app.close();
  }

  private QueueSource open(
      Database where, JobTablesQuery.Recurring recurring, boolean sharedWorkers) {
    return new SqlSource(where, new JobTablesQuery(tables(), recurring, sharedWorkers), clock::now);
  }

  protected final void reopen(JobTablesQuery.Recurring recurring, boolean sharedWorkers) {
    source.close();
    source = open(database, recurring, sharedWorkers);
  }

  protected final QueueSource asUser(String user, String password) {
    ServerDatabase server = (ServerDatabase) database;
    return open(
        new ServerDatabase(
            server.dialect(), server.address(), Map.of("user", user, "password", password)),
        JobTablesQuery.Recurring.NO,
        false);
  }

  protected final void execute(String sql, String... parameters) throws SQLException {
    try (PreparedStatement statement = app.prepareStatement(sql)) {
      for (int i = 0; i < parameters.length; i++) {
        statement.setString(i + 1, parameters[i]);
      }
      statement.execute();
    }
  }

  /** An SQL literal for so many seconds from now. */
  protected final String in(long seconds) {
    return "'"
        + clock.now().plusSeconds(seconds).toString().replace('T', ' ').replace("Z", "")
        + "'";
  }

  protected final String dueAt(Job job) {
    return in(job == Job.DELAYED ? 60 : 0);
  }

  protected final String lockedAt(Job job) {
    return switch (job) {
      case RUNNING -> in(0);
      case ABANDONED -> in(-60 - tables().lockLasts().toSeconds());
      default -> "NULL";
    };
  }

  protected final int nextId() {
    return ++lastId;
  }

  protected final ReadResult.Seen seen(String queue) {
    return (ReadResult.Seen) source.read(List.of(queue), clock.now()).get(queue);
  }

  protected final Set<String> discovered() {
    clock.sleep(ofSeconds(10));
    DiscoveryResult found = source.discover(List.of("*"), clock.now());
    assertThat(found.failure()).isEmpty();
    return found.queues();
  }

  /** Deletes a queue's rows with the lowest ids. */
  protected final void deleteFirst(int rows, String table, String queueColumn, String queue)
      throws SQLException {
    execute(
        "DELETE FROM %1$s WHERE id IN (SELECT id FROM (SELECT id FROM %1$s WHERE %2$s = ? ORDER BY id LIMIT %3$s) oldest)"
            .formatted(table, queueColumn, rows),
        queue);
  }

  @Override
  protected final QueueSource source() {
    return source;
  }

  @Override
  protected final void push(String queue, int jobs) throws SQLException {
    for (int i = 0; i < jobs; i++) {
      add(queue, Job.WAITING);
    }
  }

  @Override
  protected final QueueSource unreachable() {
    return open(
        new SqliteDatabase(directory.resolve("none.db"), directory),
        JobTablesQuery.Recurring.NO,
        false);
  }

  @Test
  final void eachRowCountsAsWhatItIs() throws SQLException {
    for (Job job : Job.values()) {
      add("q", job);
    }
    add("other", Job.WAITING);
    add("over", Job.FAILED);

    QueueReading reading = read("q");
    assertThat(reading.backlog()).isEqualTo(2);
    assertThat(reading.oldestAge()).contains(Age.of(ofSeconds(60)));
    assertThat(reading.hints().delayed()).isOne();
    assertThat(reading.hints().wakeIn()).isEmpty();
    assertThat(reading.inFlight()).hasValue(1);
    assertThat(seen("q").given(2).reading().inFlight())
        .as("with a worker that may only be slow")
        .hasValue(2);
    assertThat(read(ALL_QUEUES).backlog()).isEqualTo(3);
    assertThat(discovered()).containsOnly("q", "other");
  }

  @Test
  final void aDelayedJobWaitsFromWhenItFallsDue() throws SQLException {
    add("q", Job.DELAYED);
    clock.sleep(ofSeconds(59));
    assertThat(read("q").backlog()).isZero();

    assertThat(watch("q", 3).oldestAge()).contains(Age.of(ofSeconds(2)));
  }

  @Test
  final void onlyNewFailuresAreCounted() throws SQLException {
    add("q", Job.FAILED);
    assertThat(read("q").counters().failed()).hasValue(0);

    add("q", Job.FAILED);
    add("q", Job.FAILED);
    add("q", Job.RUNNING);
    add("other", Job.FAILED);
    assertThat(watch("q", 10).counters().failed()).hasValue(2);
    assertThat(read(ALL_QUEUES).counters().failed()).hasValue(3);
  }

  @Test
  final void recurringJobsKeepOneWorkerForTheWholeConnection() {
    reopen(JobTablesQuery.Recurring.YES, false);

    assertThat(discovered()).containsOnly("default");
    assertThat(source.read(List.of("a", "default", "z"), clock.now()))
        .allSatisfy(
            (queue, seen) ->
                assertThat(((ReadResult.Seen) seen).reading().hints().wakeIn().isPresent())
                    .isEqualTo(queue.equals("default")));
  }

  @Test
  final void aMissingTableIsNamed() throws SQLException {
    read("q");
    execute("DROP TABLE " + tables().table());

    assertThat(source.read(List.of("q"), clock.now()).get("q"))
        .isInstanceOfSatisfying(
            ReadResult.Blind.class,
            blind -> assertThat(blind.reason()).contains(tables().table(), tables().whenMissing()));
  }
}
