package dev.queueautoscale.drivers.jobtables.graphile;

import static java.time.Duration.ofHours;

import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.sql.source.SqlSession;
import java.time.Duration;
import java.util.Optional;

/**
 * Graphile Worker's public view, in which a task stands for a queue. The tables behind it have row
 * security, and would look empty to any user but their owner.
 */
record GraphileTables(String schema) implements JobTables {
  @Override
  public String table() {
    return schema + ".jobs";
  }

  @Override
  public String whenMissing() {
    return "check url and schema, or run graphile-worker --schema-only";
  }

  @Override
  public String unfinished(SqlSession session) {
    return """
        SELECT task_identifier AS queue, run_at AS due_at, locked_at FROM %s
        WHERE locked_at IS NOT NULL OR attempts < max_attempts"""
        .formatted(session.table(table()));
  }

  @Override
  public Duration lockLasts() {
    return ofHours(4);
  }

  /** An attempt is counted when it begins. */
  @Override
  public String failed(SqlSession session) {
    return """
        SELECT task_identifier AS queue, attempts - (locked_at IS NOT NULL)::int AS failures
        FROM %s WHERE last_error IS NOT NULL"""
        .formatted(session.table(table()));
  }

  @Override
  public Optional<String> newestJobs(SqlSession session) {
    return Optional.of(
        "SELECT task_identifier, extract(epoch FROM now() - max(locked_at)) FROM %s WHERE locked_at IS NOT NULL GROUP BY 1"
            .formatted(session.table(table())));
  }
}
