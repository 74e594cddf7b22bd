package dev.queueautoscale.drivers.jobtables.pgboss;

import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.sql.source.SqlSession;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;

/** pg-boss 10 and later keep each job in one row of {@code job}, with its state. */
record PgBossTables(String schema) implements JobTables {
  /** Its own queues, such as the one that cron goes through, are served by any instance. */
  private static final String THE_APPS = "left(name, 10) <> '__pgboss__'";

  /** Each job has a time limit of its own, so its lock is dated at the end of that. */
  private static final String UNFINISHED =
      """
      SELECT name AS queue, start_after AS due_at, started_on + %2$s AS locked_at FROM %1$s WHERE state = 'active' AND %4$s
      UNION ALL SELECT name, start_after, NULL FROM %1$s WHERE state < 'active' %3$s AND %4$s""";

  @Override
  public String table() {
    return schema + ".job";
  }

  @Override
  public String whenMissing() {
    return "check url and schema, or start the app once, which creates the tables";
  }

  @Override
  public String unfinished(SqlSession session) throws SQLException {
    Set<String> columns = session.schema(table()).columns().keySet();
    return UNFINISHED.formatted(
        session.table(table()),
        columns.contains("expire_in") ? "expire_in" : "expire_seconds * interval '1 second'",
        columns.contains("blocked") ? "AND NOT blocked" : "",
        THE_APPS);
  }

  @Override
  public Duration lockLasts() {
    return Duration.ZERO;
  }

  /** A retry is counted when it begins. */
  @Override
  public String failed(SqlSession session) {
    return """
        SELECT name AS queue, retry_count + (state <> 'active')::int AS failures
        FROM %s WHERE state IN ('retry', 'active', 'failed') AND %s"""
        .formatted(session.table(table()), THE_APPS);
  }

  @Override
  public Optional<String> deadLetterQueues(SqlSession session) {
    return Optional.of(
        "SELECT dead_letter FROM %s WHERE dead_letter <> name"
            .formatted(session.table(schema + ".queue")));
  }

  @Override
  public Optional<String> newestJobs(SqlSession session) {
    return Optional.of(
        "SELECT name, extract(epoch FROM now() - max(started_on)) FROM %s WHERE state = 'active' AND %s GROUP BY name"
            .formatted(session.table(table()), THE_APPS));
  }

  @Override
  public Optional<String> scheduledQueues(SqlSession session) {
    return Optional.of("SELECT DISTINCT name FROM " + session.table(schema + ".schedule"));
  }
}
