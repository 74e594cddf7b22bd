package dev.queueautoscale.sql.source;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.TimeColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** The statements that count one {@link JobTable}'s rows, as its columns were at one time. */
final class TableSql {
  private static final String TALLY =
      """
      SELECT job_queue,
        count(CASE WHEN is_free = 1 AND coalesce(due, 0) <= %1$s THEN 1 END), min(CASE WHEN is_free = 1 AND due <= %1$s THEN due END),
        count(CASE WHEN is_free = 1 AND due > %1$s THEN 1 END), min(CASE WHEN is_free = 1 AND due > %1$s THEN due END),
        count(CASE WHEN is_free = 0 THEN 1 END), count(CASE WHEN lapse <= %1$s THEN 1 END), min(lapse),
        count(due), max(CASE WHEN is_free = 1 AND due IS NULL THEN stamp END)
      FROM (SELECT %2$s AS job_queue, CASE WHEN %3$s THEN 1 ELSE 0 END AS is_free, %4$s AS due, %5$s AS lapse, %6$s AS stamp
        FROM %7$s WHERE %8$s LIMIT %9$s) unfinished
      GROUP BY job_queue""";

  private static final String NO_TIME = "CAST(NULL AS DECIMAL)";

  private final JobTable jobs;
  private final Database database;
  private final String table;
  private final Optional<TimeColumn> due;
  private final String free;
  private final String lapse;

  TableSql(JobTable jobs, SqlSession session) throws SQLException {
    this.jobs = jobs;
    database = session.database();
    table = jobs.select().map(sql -> "(" + sql + ") job_rows").orElse(session.table(jobs.name()));
    due =
        jobs.dueAt().isPresent()
            ? Optional.of(time(session, jobs.dueAt().get()))
            : Optional.empty();
    free = jobs.reservedAt().map(column -> database.quote(column) + " IS NULL").orElse("1 = 1");
    lapse =
        jobs.retryAfter().isPresent()
            ? time(session, jobs.reservedAt().orElseThrow()).seconds()
                + " + "
                + Seconds.of(jobs.retryAfter().get())
            : NO_TIME;
  }

  String table() {
    return table;
  }

  /** By queue, of at most {@code most} rows that meet the {@code condition}. */
  Map<String, Tally> tally(SqlSession session, String condition, List<String> parameters, long most)
      throws SQLException {
    String sql =
        TALLY.formatted(
            session.now(),
            queueColumn(),
            free,
            due.map(TimeColumn::seconds).orElse(NO_TIME),
            lapse,
            jobs.dueAt().map(database::untyped).orElse("CAST(NULL AS CHAR)"),
            table,
            unfinished(condition),
            most);
    Map<String, Tally> tallies = new HashMap<>();
    session.forEachRow(
        sql,
        parameters,
        row ->
            tallies.merge(
                Objects.requireNonNullElse(row.getString(1), ""),
                new Tally(
                    row.getLong(2),
                    time(row, 3),
                    row.getLong(4),
                    time(row, 5),
                    row.getLong(6),
                    row.getLong(7),
                    time(row, 8),
                    row.getLong(9),
                    Optional.ofNullable(row.getString(10))),
                Tally::plus));
    return tallies;
  }

  /** The same, of those queues' rows that are due or reserved. */
  Map<String, Tally> tallyActive(SqlSession session, List<String> queues, long most)
      throws SQLException {
    String active = "1 = 1";
    if (due.isPresent()) {
      String dueNow =
          "%s IS NULL OR %s"
              .formatted(
                  database.quote(jobs.dueAt().orElseThrow()),
                  due.get().notAfter().apply(session.wallTime()));
      active = "(NOT (%1$s) OR (%1$s AND (%2$s)))".formatted(free, dueNow);
    }
    return tally(session, among(queues) + " AND " + active, parameters(queues), most);
  }

  /** When a queue's oldest free job fell due, however many it has. */
  double firstDue(SqlSession session, String queue) throws SQLException {
    if (due.isEmpty()) {
      return Tally.NEVER;
    }
    String column = database.quote(jobs.dueAt().orElseThrow());
    String condition =
        "%s AND %s AND %s IS NOT NULL".formatted(among(List.of(queue)), free, due.get().seconds());
    String sql =
        "SELECT %s FROM %s WHERE %s ORDER BY %s LIMIT 1"
            .formatted(due.get().seconds(), table, unfinished(condition), column);
    return session.texts(sql, parameters(List.of(queue))).stream()
        .mapToDouble(Double::parseDouble)
        .min()
        .orElse(Tally.NEVER);
  }

  Set<String> queues(SqlSession session, int most) throws SQLException {
    return session.texts(
        "SELECT DISTINCT %s FROM %s WHERE %s LIMIT %s"
            .formatted(queueColumn(), table, unfinished("1 = 1"), most),
        List.of());
  }

  private String queueColumn() {
    return jobs.queue().map(database::quote).orElse("CAST(NULL AS CHAR)");
  }

  private String among(List<String> queues) {
    return jobs.queue().isPresent() ? queueColumn() + " IN " + SqlSession.marks(queues) : "1 = 1";
  }

  private List<String> parameters(List<String> queues) {
    return jobs.queue().isPresent() ? queues : List.of();
  }

  private String unfinished(String condition) {
    return condition
        + jobs.condition().map(only -> " AND (" + only + ")").orElse("")
        + jobs.finishedAt().stream()
            .map(column -> " AND " + database.quote(column) + " IS NULL")
            .collect(Collectors.joining());
  }

  private TimeColumn time(SqlSession session, String column) throws SQLException {
    return database.timeColumn(session.connection(), table, column);
  }

  private static double time(ResultSet row, int column) throws SQLException {
    double seconds = row.getDouble(column);
    return row.wasNull() ? Tally.NEVER : seconds;
  }
}
