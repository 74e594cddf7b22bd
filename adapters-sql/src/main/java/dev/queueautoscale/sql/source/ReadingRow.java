package dev.queueautoscale.sql.source;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/** Turns a query's one row into a reading. Anything doubtful is an error, never a zero. */
final class ReadingRow {
  private static final List<String> COLUMNS =
      List.of("backlog", "oldest_age_seconds", "in_flight", "completed_total", "failed_total");

  private ReadingRow() {}

  static QueueReading reading(Map<String, Double> row) throws SQLException {
    if (!row.containsKey("backlog")) {
      throw new SQLException(
          "the query must return a column named backlog that is never NULL, such as count(*) AS backlog");
    }
    long backlog = count(row, "backlog").orElseThrow();
    Optional<Double> age =
        backlog == 0 ? Optional.of(0.0) : Optional.ofNullable(row.get("oldest_age_seconds"));
    return new QueueReading(
        backlog,
        age.map(seconds -> Age.of(Seconds.duration(seconds).truncatedTo(ChronoUnit.MILLIS))),
        false,
        new Counters(
            count(row, "in_flight"),
            OptionalLong.empty(),
            count(row, "completed_total"),
            count(row, "failed_total")));
  }

  /** Those of the current row. */
  static Map<String, Double> figures(ResultSet result) throws SQLException {
    Map<String, Double> row = new HashMap<>();
    ResultSetMetaData columns = result.getMetaData();
    for (int i = 1; i <= columns.getColumnCount(); i++) {
      String name = columns.getColumnLabel(i).toLowerCase(Locale.ROOT);
      Object value = result.getObject(i);
      if (!COLUMNS.contains(name)) {
        throw new SQLException(
            "the query returns a column named '%s'; use AS to name each one of %s"
                .formatted(name, String.join(", ", COLUMNS)));
      } else if (value instanceof Number number
          && number.doubleValue() < 0
          && !name.equals("oldest_age_seconds")) {
        throw new SQLException("the query's " + name + " is below 0");
      } else if (value instanceof Number number) {
        // A stamp from a clock that is slightly ahead makes an age below zero.
        row.put(name, Math.max(0, number.doubleValue()));
      } else if (value != null) {
        throw new SQLException("the query's " + name + " is not a number");
      }
    }
    return row;
  }

  private static OptionalLong count(Map<String, Double> row, String column) {
    return Stream.ofNullable(row.get(column)).mapToLong(Math::round).findFirst();
  }
}
