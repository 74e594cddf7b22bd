package dev.queueautoscale.drivers.store;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.sql.source.QueueQuery;
import dev.queueautoscale.sql.source.SqlSession;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Adds to a database's complaint about a framework's tables what to do about it.
 *
 * @param whenMissing says where the tables come from
 */
public record NamedFaults(QueueQuery query, String whenMissing) implements QueueQuery {
  /** The standard's states, as PostgreSQL and MySQL use them. SQLite has none. */
  private static final Pattern MISSING = Pattern.compile("42P01|3F000|42S02|no such table");

  private static final Pattern OTHER_COLUMNS = Pattern.compile("42703|42S22|no such column");
  private static final Pattern DENIED = Pattern.compile("42501|command denied");

  @Override
  public Reader reader() {
    Reader tables = query.reader();
    return new Reader() {
      @Override
      public Map<String, ReadResult.Seen> read(SqlSession session, List<String> queues)
          throws SQLException {
        try {
          return tables.read(session, queues);
        } catch (SQLException e) {
          throw explained(e);
        }
      }

      @Override
      public Set<String> list(SqlSession session) throws SQLException {
        try {
          return tables.list(session);
        } catch (SQLException e) {
          throw explained(e);
        }
      }

      @Override
      public boolean bounded() {
        return tables.bounded();
      }
    };
  }

  private SQLException explained(SQLException failure) {
    String line = String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    String signs = failure.getSQLState() + " " + line;
    String remedy;
    if (MISSING.matcher(signs).find()) {
      remedy = whenMissing;
    } else if (OTHER_COLUMNS.matcher(signs).find()) {
      remedy =
          "these are another library's tables, or those of a release that this driver can't read";
    } else if (DENIED.matcher(signs).find()) {
      remedy = "grant this user USAGE on the schema, if there is one, and SELECT on its tables";
    } else {
      return failure;
    }
    return new SQLException(line + "; " + remedy, failure.getSQLState(), failure);
  }
}
