package dev.queueautoscale.drivers.laravel.database;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.drivers.laravel.PauseKeys;
import dev.queueautoscale.sql.source.JobTable;
import dev.queueautoscale.sql.source.QueueQuery;
import dev.queueautoscale.sql.source.SqlSession;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Laravel's database queues, and the pauses that it keeps in its cache table if that is beside
 * them.
 *
 * @param cachePrefixes those that the cache's keys may have
 */
public record LaravelTables(JobTable jobs, List<String> cachePrefixes) implements QueueQuery {
  private static final PauseKeys PAUSES = new PauseKeys("database");

  public LaravelTables(String table, Duration retryAfter, List<String> cachePrefixes) {
    this(
        new JobTable(
            table,
            Optional.of("queue"),
            Optional.of("available_at"),
            Optional.of("reserved_at"),
            List.of(),
            Optional.of(retryAfter)),
        cachePrefixes);
  }

  @Override
  public Map<String, QueueReading> read(SqlSession session, List<String> queues)
      throws SQLException {
    Map<String, QueueReading> readings = jobs.read(session, queues);
    // A pause matters only where jobs wait.
    List<String> waiting =
        queues.stream().filter(queue -> requireNonNull(readings.get(queue)).backlog() > 0).toList();
    Set<String> pauses = waiting.isEmpty() ? Set.of() : pauses(session, waiting);
    readings.replaceAll(
        (queue, reading) ->
            new QueueReading(
                reading.backlog(),
                reading.oldestAge(),
                PAUSES.anyPauses(pauses, queue),
                reading.counters()));
    return readings;
  }

  @Override
  public Set<String> list(SqlSession session) throws SQLException {
    return jobs.list(session);
  }

  private Set<String> pauses(SqlSession session, List<String> queues) {
    List<String> keys = PAUSES.of(cachePrefixes, queues);
    String marks = String.join(", ", Collections.nCopies(keys.size(), "?"));
    String sql =
        "SELECT %1$s FROM cache WHERE expiration > %2$s AND %1$s IN (%3$s)"
            .formatted(session.database().quote("key"), session.now(), marks);
    Connection database = session.connection();
    // Asking a table that isn't there would fill the server's log.
    try (ResultSet table =
        database.getMetaData().getTables(database.getCatalog(), null, "cache", null)) {
      return table.next() ? session.texts(sql, keys) : Set.of();
    } catch (SQLException e) {
      // This user may be allowed to read only the jobs.
      return Set.of();
    }
  }
}
