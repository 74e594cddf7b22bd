package dev.queueautoscale.bootstrap.demo;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sql.database.SqliteLibrary;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.Optional;

/** The demo app's queue: the part that a user's own app would have. */
final class DemoQueue implements AutoCloseable {
  /** A job that a worker has taken. */
  record Job(long id, Duration work) {}

  /** How the jobs fared. */
  record Totals(long jobs, long done, long onTime, Duration work, Duration longestWait) {}

  private final Connection connection;

  DemoQueue(Path directory) throws SQLException {
    SqliteLibrary.load(directory);
    connection = DriverManager.getConnection("jdbc:sqlite:" + directory.resolve("jobs.db").toUri());
    execute("PRAGMA busy_timeout = 10000");
    execute("PRAGMA synchronous = OFF");
  }

  void create() throws SQLException {
    execute("PRAGMA journal_mode = WAL");
    execute(
        "CREATE TABLE jobs (id INTEGER PRIMARY KEY, work_ms INTEGER, available_at REAL, reserved_at REAL, completed_at REAL)");
  }

  synchronized void push(Duration work) throws SQLException {
    String insert = "INSERT INTO jobs (work_ms, available_at) VALUES (%s, unixepoch('subsec'))";
    execute(insert.formatted(work.toMillis()));
  }

  Optional<Job> take() throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet row =
            statement.executeQuery(
                "UPDATE jobs SET reserved_at = unixepoch('subsec') WHERE id = (SELECT min(id) FROM jobs WHERE reserved_at IS NULL) RETURNING id, work_ms")) {
      return row.next()
          ? Optional.of(new Job(row.getLong(1), ofMillis(row.getLong(2))))
          : Optional.empty();
    }
  }

  void finish(Job job) throws SQLException {
    execute("UPDATE jobs SET completed_at = unixepoch('subsec') WHERE id = " + job.id());
  }

  synchronized Totals totals(Duration sla) throws SQLException {
    String select =
        "SELECT count(*), count(completed_at), total(reserved_at - available_at <= %s), total(completed_at - reserved_at), max(reserved_at - available_at) FROM jobs";
    try (Statement statement = connection.createStatement();
        ResultSet row = statement.executeQuery(select.formatted(Seconds.of(sla)))) {
      row.next();
      return new Totals(
          row.getLong(1),
          row.getLong(2),
          row.getLong(3),
          Seconds.duration(row.getDouble(4)),
          Seconds.duration(row.getDouble(5)));
    }
  }

  private void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  @Override
  public synchronized void close() throws SQLException {
    connection.close();
  }
}
