package dev.queueautoscale.sql.history;

import dev.queueautoscale.application.history.Happening;
import dev.queueautoscale.application.history.Happening.Kind;
import dev.queueautoscale.application.history.HistoryStore.Found;
import dev.queueautoscale.application.history.HistoryStore.Search;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The events. Decisions have a table of their own, so that their number pushes out no breach. */
record Happenings(Session session) {
  private static final String EVENTS =
      "(SELECT kind, workload, start_ms, end_ms, ongoing, text, NULL, NULL FROM events)";
  private static final String DECISIONS =
      "(SELECT 'SCALED' AS kind, workload, start_ms, start_ms AS end_ms, 0, text, workers_from, workers_to FROM decisions)";

  /** The oldest rows come first, so only so many need a look. */
  private static final int EXPIRED_AT_ONCE = 2000;

  void put(Happening each) throws SQLException {
    String workload = each.workload().orElse("");
    long start = each.start().toEpochMilli();
    if (each.kind() == Kind.SCALED) {
      session.run(
          "REPLACE INTO decisions VALUES (NULL, ?, ?, ?, ?, ?)",
          workload,
          start,
          each.from().orElseThrow(),
          each.to().orElseThrow(),
          each.text());
      return;
    }
    session.run(
        """
        INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET end_ms = excluded.end_ms, ongoing = excluded.ongoing, text = excluded.text""",
        workload,
        each.kind().name(),
        start,
        each.end().toEpochMilli(),
        each.ongoing(),
        each.text());
  }

  List<Happening> ongoing() throws SQLException {
    return session.list("SELECT * FROM " + EVENTS + " WHERE ongoing", Happenings::read);
  }

  Found search(Search search) throws SQLException {
    String kinds =
        search.kinds().stream()
            .sorted()
            .map(kind -> "'" + kind.name() + "'")
            .collect(Collectors.joining(", "));
    String where = " WHERE kind IN (" + kinds + ") AND start_ms <= ? AND end_ms >= ?";
    List<Object> values = new ArrayList<>();
    values.add(search.window().to().toEpochMilli());
    values.add(search.window().from().toEpochMilli());
    if (search.workload().isPresent()) {
      where += " AND workload IN (?, '')";
      values.add(search.workload().get());
    }
    List<Happening> found = new ArrayList<>();
    long matching = 0;
    for (String table : List.of(EVENTS, DECISIONS)) {
      if (search.kinds().stream()
          .anyMatch(kind -> (kind == Kind.SCALED) == table.equals(DECISIONS))) {
        matching +=
            session.number("SELECT count(*) FROM " + table + where, values.toArray()).orElse(0L);
        List<Object> limited = new ArrayList<>(values);
        limited.add(search.limit());
        found.addAll(
            session.list(
                "SELECT * FROM " + table + where + " ORDER BY start_ms DESC LIMIT ?",
                Happenings::read,
                limited.toArray()));
      }
    }
    found.sort(Comparator.comparing(Happening::start).reversed());
    return new Found(found.subList(0, Math.min(found.size(), search.limit())), matching);
  }

  /** Keeps what ended after a moment, and at most so many rows of each table. */
  void expire(Instant before, long mostRows) throws SQLException {
    for (String table : List.of("events", "decisions")) {
      String end = table.equals("events") ? "end_ms" : "start_ms";
      session.run(
          """
          DELETE FROM %1$s WHERE id IN (SELECT id FROM %1$s ORDER BY id LIMIT %3$s)
            AND (%2$s < ? OR id <= (SELECT max(id) FROM %1$s) - ?)"""
              .formatted(table, end, EXPIRED_AT_ONCE),
          before.toEpochMilli(),
          mostRows);
    }
  }

  private static Happening read(ResultSet row) throws SQLException {
    return new Happening(
        Kind.valueOf(row.getString(1)),
        Optional.of(row.getString(2)).filter(name -> !name.isEmpty()),
        Instant.ofEpochMilli(row.getLong(3)),
        Instant.ofEpochMilli(row.getLong(4)),
        row.getBoolean(5),
        row.getString(6),
        Session.number(row, 7).map(Long::intValue),
        Session.number(row, 8).map(Long::intValue));
  }
}
