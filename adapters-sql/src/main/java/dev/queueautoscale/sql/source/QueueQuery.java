package dev.queueautoscale.sql.source;

import dev.queueautoscale.application.source.ReadResult;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A way to read queues from a database. It keeps no state. */
public interface QueueQuery {
  /** A new one, since it may remember what it has read. */
  Reader reader();

  /** Reads for one source. */
  interface Reader {
    Map<String, ReadResult.Seen> read(SqlSession session, List<String> queues) throws SQLException;

    /** The queues that have unfinished jobs. */
    default Set<String> list(SqlSession session) throws SQLException {
      throw new SQLException("a query can't list queues");
    }

    /**
     * Whether it limits its own work however many rows there are, so that no read need be left out.
     */
    default boolean bounded() {
      return false;
    }
  }
}
