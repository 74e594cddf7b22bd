package dev.queueautoscale.sql.database;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.workload.Secrets;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;

/** A database that holds job tables. Its text form holds no secret. */
public interface Database {
  /** How long a query may run. */
  Duration TIMEOUT = ofSeconds(5);

  Connection open() throws SQLException;

  /** Starts one session of reads, in which nothing can be written. */
  void begin(Connection connection) throws SQLException;

  /** Ends the session, and returns whether the connection is worth keeping for the next. */
  boolean end(Connection connection) throws SQLException;

  TimeColumn timeColumn(Connection connection, String table, String column) throws SQLException;

  /** Whether text that differs only in letter case is usually equal. */
  default boolean ignoresCase() {
    return false;
  }

  /** SQL for a time column's value if that can be of any type and is not a blank, and else NULL. */
  String untyped(String column);

  /** SQL that names a table or column, whatever characters it has. */
  String quote(String identifier);

  /** The passwords that it is opened with. */
  default List<String> secrets() {
    return List.of();
  }

  /** A library's message, made fit to be shown. */
  default String describe(SQLException failure) {
    String line = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    return this + ": " + new Secrets(secrets()).mask(line.replaceFirst("^\\(conn=\\d+\\) ", ""));
  }
}
