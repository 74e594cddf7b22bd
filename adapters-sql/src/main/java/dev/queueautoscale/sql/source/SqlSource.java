package dev.queueautoscale.sql.source;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.Sighting;
import dev.queueautoscale.sql.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Queues in a database. It connects for each read, so it holds no lock and no stale file. */
public final class SqlSource implements QueueSource {
  private final Database database;
  private final QueueQuery query;
  private final InstantSource wallClock;

  /** Rows are stamped by the wall clock, so their ages must be too. */
  public SqlSource(Database database, QueueQuery query, InstantSource wallClock) {
    this.database = database;
    this.query = query;
    this.wallClock = wallClock;
  }

  @Override
  public Map<String, Sighting> read(List<String> queues, Instant now) {
    Map<String, Sighting> sightings = new HashMap<>();
    try (Connection connection = database.open()) {
      queues.forEach(queue -> sightings.put(queue, read(connection, queue)));
    } catch (SQLException e) {
      queues.forEach(queue -> sightings.putIfAbsent(queue, blind(e)));
    }
    return sightings;
  }

  private Sighting read(Connection connection, String queue) {
    try (PreparedStatement statement =
            query.prepare(connection, database, queue, wallClock.instant());
        ResultSet result = statement.executeQuery()) {
      return new Sighting.Seen(ReadingRow.read(result));
    } catch (SQLException e) {
      return blind(e);
    }
  }

  private Sighting blind(SQLException failure) {
    return new Sighting.Blind(database + ": " + failure.getMessage());
  }

  @Override
  public void close() {}
}
