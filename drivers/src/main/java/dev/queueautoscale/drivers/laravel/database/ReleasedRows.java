package dev.queueautoscale.drivers.laravel.database;

import dev.queueautoscale.drivers.store.Attempts;
import dev.queueautoscale.sql.source.SqlSession;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Counts the jobs that failed and were released, each of which comes back as a new row with its
 * attempts.
 */
final class ReleasedRows {
  /** Of the newest ids. Any before them are passed over, so that a read stays short. */
  private static final int MOST_ROWS = 2000;

  /** A payload starts with the job's uuid, which a release keeps. */
  private static final String NEW_ROWS =
      """
      SELECT queue, substr(payload, 1, 48), attempts - CASE WHEN reserved_at IS NULL THEN 0 ELSE 1 END
      FROM %s WHERE id > %s AND id <= %s AND attempts > CASE WHEN reserved_at IS NULL THEN 0 ELSE 1 END""";

  private final String table;
  private final Attempts attempts = new Attempts();
  private final Map<String, Long> totals = new HashMap<>();
  private long lastId = Long.MAX_VALUE;

  ReleasedRows(String table) {
    this.table = table;
  }

  void read(SqlSession session, List<String> queues) throws SQLException {
    Optional<Long> last = session.number("SELECT max(id) FROM " + session.table(table));
    if (last.isPresent() && last.get() > lastId) {
      session.forEachRow(
          NEW_ROWS.formatted(
              session.table(table), Math.max(lastId, last.get() - MOST_ROWS), last.get()),
          List.of(),
          row ->
              totals.merge(
                  row.getString(1),
                  Math.max(1, attempts.saw(row.getString(2), row.getLong(3)).orElse(1)),
                  Long::sum));
    }
    totals.keySet().retainAll(Set.copyOf(queues));
    lastId = last.orElse(0L);
  }

  long total(String queue) {
    return totals.getOrDefault(queue, 0L);
  }
}
