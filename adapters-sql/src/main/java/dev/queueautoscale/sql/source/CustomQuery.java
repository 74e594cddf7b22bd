package dev.queueautoscale.sql.source;

import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.QueueReading;
import java.io.Reader;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The user's own SQL, which returns one row about the queue that {@code :queue} stands for. */
public record CustomQuery(String sql) implements QueueQuery {
  /** Quoted text is matched only to be passed over. */
  private static final Pattern PARAMETER =
      Pattern.compile("'[^']*'|\"[^\"]*\"|--[^\\n]*|(?<!:):queue\\b");

  @Override
  public Reader reader() {
    return this::read;
  }

  private Map<String, ReadResult.Seen> read(SqlSession session, List<String> queues)
      throws SQLException {
    int uses = 0;
    StringBuilder positional = new StringBuilder();
    Matcher match = PARAMETER.matcher(sql);
    while (match.find()) {
      if (match.group().equals(":queue")) {
        match.appendReplacement(positional, "?");
        uses++;
      }
    }
    match.appendTail(positional);
    Map<String, ReadResult.Seen> readings = new HashMap<>();
    for (String queue : queues) {
      try (PreparedStatement statement =
          session.prepare(positional.toString(), Collections.nCopies(uses, queue))) {
        if (readings.isEmpty() && statement.getParameterMetaData().getParameterCount() != uses) {
          throw new SQLException("the query may have no parameter but :queue");
        }
        readings.put(queue, new ReadResult.Seen(onlyRow(statement)));
      }
    }
    return readings;
  }

  private static QueueReading onlyRow(PreparedStatement statement) throws SQLException {
    try (ResultSet result = statement.executeQuery()) {
      if (!result.next()) {
        throw new SQLException(
            "the query returned no row; it must always return one, so leave out GROUP BY");
      }
      Map<String, Double> figures = ReadingRow.figures(result);
      if (result.next()) {
        throw new SQLException(
            "the query returned several rows; select one queue with WHERE queue = :queue");
      }
      return ReadingRow.reading(figures);
    }
  }
}
