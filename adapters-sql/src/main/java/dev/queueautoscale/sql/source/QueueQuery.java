package dev.queueautoscale.sql.source;

import dev.queueautoscale.domain.observation.QueueReading;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A way to read queues from a database. */
public interface QueueQuery {
  Map<String, QueueReading> read(SqlSession session, List<String> queues) throws SQLException;

  /** The queues that have unfinished jobs. */
  default Set<String> list(SqlSession session) throws SQLException {
    throw new SQLException("a query can't list queues");
  }
}
