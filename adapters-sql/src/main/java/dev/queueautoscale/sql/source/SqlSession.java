package dev.queueautoscale.sql.source;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sql.database.Database;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A connection within one read-only transaction, and the time that its queries take for now. */
public record SqlSession(Database database, Connection connection, Instant wallTime) {
  /** Users' text goes in only as the {@code parameters}. */
  PreparedStatement prepare(String sql, List<String> parameters) throws SQLException {
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setQueryTimeout((int) Database.TIMEOUT.toSeconds());
    for (int i = 0; i < parameters.size(); i++) {
      statement.setString(i + 1, parameters.get(i));
    }
    return statement;
  }

  public Set<String> texts(String sql, List<String> parameters) throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters);
        ResultSet rows = statement.executeQuery()) {
      Set<String> texts = new HashSet<>();
      while (rows.next()) {
        Optional.ofNullable(rows.getString(1)).ifPresent(texts::add);
      }
      return texts;
    }
  }

  /** The time, as an SQL number. */
  public String now() {
    return Seconds.unixText(wallTime);
  }
}
