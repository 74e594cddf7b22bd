package dev.queueautoscale.drivers.laravel;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.sql.source.QueueQuery;
import dev.queueautoscale.sql.source.SqlSession;
import java.io.Reader;
import java.sql.SQLException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;

/**
 * The table of jobs that have failed for good, read as each queue's total of failures.
 *
 * @param connections the names in config/queue.php whose rows count; none for all
 */
record FailedJobs(String table, List<String> connections) implements QueueQuery {
  /** Older rows than these are passed over, so that a read stays short. */
  private static final int MOST_ROWS = 10_000;

  @Override
  public Reader reader() {
    return new Reader() {
      private final Map<String, Long> totals = new HashMap<>();
      private Optional<Long> lastId = Optional.empty();

      @Override
      public Map<String, ReadResult.Seen> read(SqlSession session, List<String> queues)
          throws SQLException {
        Optional<Long> before = lastId;
        lastId = Optional.empty();
        if (before.isEmpty() && session.schema(table).columns().isEmpty()) {
          throw new SQLException("there is no table " + table);
        }
        long last = session.number("SELECT max(id) FROM " + session.table(table)).orElse(0L);
        totals.keySet().retainAll(Set.copyOf(queues));
        if (before.isPresent() && last > before.get()) {
          String sql = "SELECT queue, count(*) FROM %s WHERE id > %s AND id <= %s%s GROUP BY queue";
          String own =
              connections.isEmpty()
                  ? ""
                  : " AND "
                      + session.database().quote("connection")
                      + " IN "
                      + SqlSession.marks(connections);
          session.forEachRow(
              sql.formatted(
                  session.table(table), Math.max(before.get(), last - MOST_ROWS), last, own),
              connections,
              row -> totals.merge(row.getString(1), row.getLong(2), Long::sum));
        }
        lastId = Optional.of(last);
        Map<String, ReadResult.Seen> readings = new HashMap<>();
        for (String queue : queues) {
          Counters failed =
              Counters.NONE.withFailed(OptionalLong.of(totals.getOrDefault(queue, 0L)));
          readings.put(queue, new ReadResult.Seen(QueueReading.of(0, Duration.ZERO).with(failed)));
        }
        return readings;
      }

      @Override
      public boolean bounded() {
        return true;
      }
    };
  }
}
