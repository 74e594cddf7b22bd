package dev.queueautoscale.sql.source;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.sql.database.Database;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Queues in a database. */
public final class SqlSource implements QueueSource {
  /** Listing the queues reads the whole index, so it is not done on every tick. */
  private static final Duration LIST_EVERY = ofSeconds(3);

  private interface Work<T> {
    T on(SqlSession session) throws SQLException;
  }

  private final Database database;
  private final QueueQuery query;
  private final InstantSource wallClock;
  private volatile @Nullable Connection kept;
  private Instant listAt = Instant.MIN;

  /** Rows are stamped by the wall clock, so their ages must be too. */
  public SqlSource(Database database, QueueQuery query, InstantSource wallClock) {
    this.database = database;
    this.query = query;
    this.wallClock = wallClock;
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    Map<String, ReadResult> results = new HashMap<>();
    try {
      inSession(session -> query.read(session, queues))
          .forEach((queue, reading) -> results.put(queue, new ReadResult.Seen(reading)));
    } catch (SQLException e) {
      queues.forEach(queue -> results.put(queue, new ReadResult.Blind(database.describe(e))));
    }
    return results;
  }

  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    if (now.isBefore(listAt)) {
      return DiscoveryResult.NOTHING;
    }
    listAt = now.plus(LIST_EVERY);
    try {
      return DiscoveryResult.of(inSession(query::list));
    } catch (SQLException e) {
      return DiscoveryResult.failed(database.describe(e));
    }
  }

  private <T> T inSession(Work<T> work) throws SQLException {
    boolean keep = false;
    try {
      Connection connection = kept;
      if (connection == null) {
        connection = database.open();
        kept = connection;
      }
      database.begin(connection);
      T result = work.on(new SqlSession(database, connection, wallClock.instant()));
      keep = database.end(connection);
      return result;
    } finally {
      if (!keep) {
        close();
      }
    }
  }

  @Override
  public void close() {
    Connection closing = kept;
    kept = null;
    try {
      if (closing != null) {
        closing.close();
      }
    } catch (SQLException e) {
      // It is broken, which is why it is being let go.
    }
  }
}
