package dev.queueautoscale.sql.source;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sql.database.Database;
import dev.queueautoscale.sql.database.TimeColumn;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A connection within one read-only transaction, and the time that its queries take for now. */
public final class SqlSession {
  /** Takes in one row of a result. */
  public interface RowReader {
    void read(ResultSet row) throws SQLException;
  }

  private final Database database;
  private final Connection connection;
  private final Instant wallTime;
  private final Allowance allowance;

  SqlSession(Database database, Connection connection, Instant wallTime, Allowance allowance) {
    this.database = database;
    this.connection = connection;
    this.wallTime = wallTime;
    this.allowance = allowance;
  }

  public Database database() {
    return database;
  }

  Connection connection() {
    return connection;
  }

  public Instant wallTime() {
    return wallTime;
  }

  /** The same session, for a table whose stamps are ahead of the wall clock by so much. */
  public SqlSession shifted(Duration ahead) {
    return new SqlSession(database, connection, wallTime.plus(ahead), allowance);
  }

  /** The form that a column of times has. The {@code table} is SQL. */
  public TimeColumn time(String table, String column) throws SQLException {
    return database.timeColumn(connection, table, column);
  }

  /** The time, as an SQL number. */
  public String now() {
    return Seconds.unixText(wallTime);
  }

  /** SQL for a table, whose name may have its schema before a dot. */
  public String table(String name) {
    return Pattern.compile("\\.")
        .splitAsStream(name)
        .map(database::quote)
        .collect(Collectors.joining("."));
  }

  /**
   * What the catalog says of a table. Asking a table that isn't there would fill the server's log.
   */
  public TableSchema schema(String table) {
    return new TableSchema(connection, table);
  }

  /** Users' text goes in only as the {@code parameters}. */
  PreparedStatement prepare(String sql, List<String> parameters) throws SQLException {
    allowance.travels();
    PreparedStatement statement = connection.prepareStatement(sql);
    statement.setQueryTimeout((int) Database.TIMEOUT.toSeconds());
    for (int i = 0; i < parameters.size(); i++) {
      statement.setString(i + 1, parameters.get(i));
    }
    return statement;
  }

  public void forEachRow(String sql, List<String> parameters, RowReader reader)
      throws SQLException {
    try (PreparedStatement statement = prepare(sql, parameters);
        ResultSet rows = statement.executeQuery()) {
      while (rows.next()) {
        reader.read(rows);
      }
    }
  }

  public Set<String> texts(String sql, List<String> parameters) throws SQLException {
    Set<String> texts = new HashSet<>();
    forEachRow(sql, parameters, row -> Optional.ofNullable(row.getString(1)).ifPresent(texts::add));
    return texts;
  }

  /** The one whole number that a query returns, unless it returns no row or NULL. */
  public Optional<Long> number(String sql) throws SQLException {
    return texts(sql, List.of()).stream().findFirst().map(Long::valueOf);
  }

  /** As many parameters as there are values, for {@code IN}. */
  public static String marks(Collection<String> values) {
    return "(" + String.join(", ", Collections.nCopies(values.size(), "?")) + ")";
  }

  /** Whether more than so much of the source's share of the database's time is left. */
  boolean spares(Duration reserve) {
    allowance.charge();
    return allowance.exceeds(reserve);
  }
}
