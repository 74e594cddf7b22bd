package dev.queueautoscale.sql.source;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sql.database.Database;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table with a row for each unfinished job. A column that the table lacks is absent.
 *
 * @param name with its schema before a dot, if it has one
 * @param queue holds the queue's name
 * @param dueAt when the job may start
 * @param reservedAt not null while a worker has the job
 * @param finishedAt not null once the job is over, whether done or failed for good
 * @param retryAfter how long after it was reserved any worker may take a job again
 */
public record JobTable(
    String name,
    Optional<String> queue,
    Optional<String> dueAt,
    Optional<String> reservedAt,
    List<String> finishedAt,
    Optional<Duration> retryAfter)
    implements QueueQuery {
  /** A longer backlog reads as this long, so that counting it takes a bounded time. */
  static final int MOST_COUNTED = 50_000;

  private static final int QUEUES_A_STATEMENT = 100;
  private static final int MOST_LISTED = 10_000;
  private static final String ROWS =
      """
      SELECT CASE WHEN %1$s THEN %2$s ELSE %3$s END AS due,
        CASE WHEN %1$s THEN 1 WHEN %3$s <= %4$s THEN 1 ELSE 0 END AS waits, %5$s AS stamp
      FROM %6$s WHERE %7$s LIMIT\s"""
          + MOST_COUNTED;

  @Override
  public Map<String, QueueReading> read(SqlSession session, List<String> queues)
      throws SQLException {
    String select = select(session);
    Map<String, QueueReading> readings = new HashMap<>();
    for (int from = 0; from < queues.size(); from += QUEUES_A_STATEMENT) {
      List<String> batch = queues.subList(from, Math.min(queues.size(), from + QUEUES_A_STATEMENT));
      String sql =
          IntStream.range(0, batch.size())
              .mapToObj(i -> "SELECT " + i + " AS n, " + select)
              .collect(joining(" UNION ALL "));
      try (PreparedStatement statement =
              session.prepare(sql, queue.isPresent() ? batch : List.of());
          ResultSet rows = statement.executeQuery()) {
        while (rows.next()) {
          readings.put(batch.get(rows.getInt(1)), ReadingRow.reading(ReadingRow.figures(rows, 2)));
        }
      }
    }
    return readings;
  }

  @Override
  public Set<String> list(SqlSession session) throws SQLException {
    String column = queue.orElseThrow(() -> new SQLException("the table has no queue column"));
    String sql = "SELECT DISTINCT %s FROM %s WHERE %s LIMIT " + MOST_LISTED;
    String quoted = session.database().quote(column);
    return session.texts(
        sql.formatted(quoted, table(session), all(unfinished(session))), List.of());
  }

  /** All of one queue's SELECT but the keyword. */
  private String select(SqlSession session) throws SQLException {
    Database database = session.database();
    String now = session.now();
    String due =
        dueAt.isPresent()
            ? database.unixSeconds(session.connection(), table(session), dueAt.get())
            : now;
    String free = reservedAt.map(column -> database.quote(column) + " IS NULL").orElse("1 = 1");
    String lapse =
        retryAfter.isPresent()
            ? database.unixSeconds(session.connection(), table(session), reservedAt.orElseThrow())
                + " + "
                + Seconds.of(retryAfter.get())
            : "NULL";
    List<String> conditions = new ArrayList<>();
    queue.ifPresent(column -> conditions.add(database.quote(column) + " = ?"));
    unfinished(session).forEach(conditions::add);
    conditions.add("(NOT (%s) OR coalesce(%s, 0) <= %s)".formatted(free, due, now));
    String stamp = dueAt.map(database::untyped).orElse("NULL");
    String rows =
        ROWS.formatted(free, due, lapse, now, stamp, table(session), all(conditions.stream()));

    List<String> columns =
        new ArrayList<>(List.of("count(CASE WHEN waits = 1 THEN 1 END) AS backlog"));
    if (dueAt.isPresent()) {
      columns.add(now + " - min(CASE WHEN waits = 1 THEN due END) AS oldest_age_seconds");
      // A stray stamp costs only its age, but a whole column in another format would count
      // future jobs as due.
      columns.add(
          "CASE WHEN count(due) = 0 THEN max(CASE WHEN waits = 1 THEN stamp END) END AS "
              + ReadingRow.UNREADABLE_TIME);
    }
    reservedAt.ifPresent(
        column -> columns.add("count(CASE WHEN waits = 0 THEN 1 END) AS in_flight"));
    return String.join(", ", columns) + " FROM (" + rows + ") unfinished";
  }

  private String table(SqlSession session) {
    return Pattern.compile("\\.")
        .splitAsStream(name)
        .map(session.database()::quote)
        .collect(joining("."));
  }

  private Stream<String> unfinished(SqlSession session) {
    return finishedAt.stream().map(column -> session.database().quote(column) + " IS NULL");
  }

  private static String all(Stream<String> conditions) {
    return conditions.reduce((a, b) -> a + " AND " + b).orElse("1 = 1");
  }
}
