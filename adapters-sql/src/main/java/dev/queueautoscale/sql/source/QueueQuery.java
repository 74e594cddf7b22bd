package dev.queueautoscale.sql.source;

import dev.queueautoscale.sql.database.Database;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A query that returns one row about one queue. Its columns are named after an observation's
 * fields.
 */
public sealed interface QueueQuery {
  /** The statement for one queue, with its parameters bound. */
  PreparedStatement prepare(
      Connection connection, Database database, String queue, Instant wallTime) throws SQLException;

  /** The user's own SQL, in which {@code :queue} stands for the queue's name. */
  record Custom(String sql) implements QueueQuery {
    /** Quoted text is matched only to be passed over. */
    private static final Pattern PARAMETER =
        Pattern.compile("'[^']*'|\"[^\"]*\"|--[^\\n]*|(?<!:):queue\\b");

    @Override
    public PreparedStatement prepare(
        Connection connection, Database database, String queue, Instant wallTime)
        throws SQLException {
      String positional =
          PARAMETER
              .matcher(sql)
              .replaceAll(
                  match ->
                      match.group().equals(":queue")
                          ? "?"
                          : Matcher.quoteReplacement(match.group()));
      PreparedStatement statement = connection.prepareStatement(positional);
      long expected =
          PARAMETER.matcher(sql).results().filter(match -> match.group().equals(":queue")).count();
      if (statement.getParameterMetaData().getParameterCount() != expected) {
        statement.close();
        throw new SQLException("the query may have no parameter but :queue");
      }
      for (int i = 1; i <= expected; i++) {
        statement.setString(i, queue);
      }
      return statement;
    }
  }

  /**
   * A table with a row for each unfinished job. A column that the table lacks is absent.
   *
   * @param queue holds the queue's name
   * @param dueAt when the job may start
   * @param reservedAt not null while a worker has the job
   * @param finishedAt not null once the job is over, whether done or failed for good
   */
  record Table(
      String name,
      Optional<String> queue,
      Optional<String> dueAt,
      Optional<String> reservedAt,
      List<String> finishedAt)
      implements QueueQuery {
    @Override
    public PreparedStatement prepare(
        Connection connection, Database database, String queueName, Instant wallTime)
        throws SQLException {
      String now = BigDecimal.valueOf(wallTime.toEpochMilli(), 3).toPlainString();
      Optional<String> due = dueAt.map(database::quote).map(database::unixSeconds);
      Optional<String> reserved = reservedAt.map(database::quote);
      String waiting =
          all(
              Stream.of(
                      reserved.map(column -> column + " IS NULL"),
                      due.map(time -> "coalesce(" + time + ", 0) <= " + now))
                  .flatMap(Optional::stream));

      List<String> columns =
          new ArrayList<>(List.of("count(CASE WHEN " + waiting + " THEN 1 END) AS backlog"));
      due.ifPresent(
          time ->
              columns.add(
                  now
                      + " - min(CASE WHEN "
                      + waiting
                      + " THEN "
                      + time
                      + " END) AS oldest_age_seconds"));
      // A stray stamp costs only its age, but a column in another format would count future jobs as
      // due.
      due.ifPresent(
          time ->
              columns.add(
                  "CASE WHEN count("
                      + time
                      + ") = 0 THEN max(nullif("
                      + database.quote(dueAt.get())
                      + ", 0)) END AS "
                      + ReadingRow.UNREADABLE_TIME));
      reserved.ifPresent(column -> columns.add("count(" + column + ") AS in_flight"));
      String rows =
          all(
              Stream.concat(
                  queue.map(column -> database.quote(column) + " = ?").stream(),
                  finishedAt.stream().map(column -> database.quote(column) + " IS NULL")));

      PreparedStatement statement =
          connection.prepareStatement(
              "SELECT "
                  + String.join(", ", columns)
                  + " FROM "
                  + database.quote(name)
                  + " WHERE "
                  + rows);
      if (queue.isPresent()) {
        statement.setString(1, queueName);
      }
      return statement;
    }

    private static String all(Stream<String> conditions) {
      return conditions.reduce((a, b) -> a + " AND " + b).orElse("1 = 1");
    }
  }
}
