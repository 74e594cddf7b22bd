package dev.queueautoscale.sql.source;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;

import dev.queueautoscale.application.source.Lapsed;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads a {@link JobTable}: by a {@link Census} if it can have one, and else by counting what is
 * due.
 */
final class TableReader implements QueueQuery.Reader {
  /**
   * Without a census a longer backlog reads as this long, so that counting it takes a bounded time.
   */
  static final int MOST_COUNTED = 50_000;

  private static final int QUEUES_A_STATEMENT = 500;
  private static final int MOST_LISTED = 10_000;
  private static final int LARGE_TABLE_ROWS = 10_000;
  private static final Duration DESCRIBE_EVERY = ofMinutes(1);

  private final JobTable jobs;
  private @Nullable TableSql sql;
  private Instant describedAt = Instant.EPOCH;
  private Optional<Census> census = Optional.empty();
  private List<String> notices = List.of();

  TableReader(JobTable jobs) {
    this.jobs = jobs;
  }

  @Override
  public boolean bounded() {
    return census.isPresent();
  }

  @Override
  public Map<String, ReadResult.Seen> read(SqlSession session, List<String> queues)
      throws SQLException {
    TableSql table = described(session);
    Comparator<String> sameQueue = sameQueue(session);
    Set<String> wanted = new TreeSet<>(sameQueue);
    wanted.addAll(queues);
    Map<String, Tally> tallies = new TreeMap<>(sameQueue);
    Set<String> capped = new TreeSet<>(sameQueue);
    if (census.isPresent()) {
      census
          .get()
          .read(session, table, wanted::contains)
          .forEach((queue, tally) -> tallies.merge(queue, tally, Tally::plus));
    } else {
      List<String> all = List.copyOf(wanted);
      for (int from = 0; from < all.size(); from += QUEUES_A_STATEMENT) {
        count(
            session,
            table,
            all.subList(from, Math.min(all.size(), from + QUEUES_A_STATEMENT)),
            tallies,
            capped);
      }
    }
    Map<String, ReadResult.Seen> readings = new HashMap<>();
    for (String queue : queues) {
      readings.put(
          queue, reading(tallies.getOrDefault(queue, Tally.NONE), capped.contains(queue), session));
    }
    return readings;
  }

  @Override
  public Set<String> list(SqlSession session) throws SQLException {
    if (jobs.queue().isEmpty()) {
      throw new SQLException("the table has no queue column");
    }
    TableSql table = described(session);
    return census.isPresent()
        ? census.get().read(session, table, queue -> false).keySet().stream()
            .filter(queue -> !queue.isEmpty())
            .limit(MOST_LISTED)
            .collect(Collectors.toSet())
        : table.queues(session, MOST_LISTED);
  }

  /** In a table without a queue column, every row is every queue's. */
  private Comparator<String> sameQueue(SqlSession session) {
    if (jobs.queue().isEmpty()) {
      return Comparator.comparing(any -> "");
    }
    return session.database().ignoresCase()
        ? String.CASE_INSENSITIVE_ORDER
        : Comparator.naturalOrder();
  }

  /** A queue with too many rows would hide the others, so it is counted by itself. */
  private void count(
      SqlSession session,
      TableSql table,
      List<String> queues,
      Map<String, Tally> tallies,
      Set<String> capped)
      throws SQLException {
    Map<String, Tally> found = table.tallyActive(session, queues, MOST_COUNTED);
    if (Tally.rows(found) < MOST_COUNTED) {
      tallies.putAll(found);
    } else if (queues.size() > 1) {
      count(session, table, queues.subList(0, queues.size() / 2), tallies, capped);
      count(session, table, queues.subList(queues.size() / 2, queues.size()), tallies, capped);
    } else {
      Tally first =
          new Tally(
              0,
              table.firstDue(session, queues.get(0)),
              0,
              Tally.NEVER,
              0,
              0,
              Tally.NEVER,
              0,
              Optional.empty());
      tallies.put(queues.get(0), found.values().stream().reduce(first, Tally::plus));
      capped.add(queues.get(0));
    }
  }

  private ReadResult.Seen reading(Tally tally, boolean capped, SqlSession session)
      throws SQLException {
    // A stray stamp costs only its age, but a whole column in another format would count future
    // jobs as due.
    if (tally.dated() == 0 && tally.unreadable().isPresent()) {
      throw new SQLException(
          "columns.due_at has times such as '%s' that can't be read; use a query that converts them"
              .formatted(tally.unreadable().get()));
    }
    boolean whole = census.map(Census::whole).orElse(true);
    Optional<Age> age = Optional.of(Age.of(Duration.ZERO));
    if (tally.waiting() > 0) {
      age =
          tally.firstDue() < Tally.NEVER
              ? Optional.of(new Age(since(tally.firstDue(), session), !whole))
              : Optional.empty();
    }
    Counters counters =
        jobs.reservedAt().isEmpty() || capped
            ? Counters.NONE
            : Counters.NONE.withInFlight(tally.reserved() - tally.lapsed());
    Hints hints =
        census.isEmpty()
            ? Hints.NONE
            : new Hints(
                tally.delayed(), Optional.empty(), Optional.empty(), OptionalLong.empty(), false);
    Lapsed lapsed =
        tally.lapsed() == 0
            ? Lapsed.NONE
            : new Lapsed(tally.lapsed(), Age.of(since(tally.firstLapse(), session)));
    return new ReadResult.Seen(
        new QueueReading(tally.waiting(), age, false, counters, hints), List.of(), notices, lapsed);
  }

  private static Duration since(double unixSeconds, SqlSession session) {
    return ofMillis(Math.round(1000 * Math.max(0, Seconds.unix(session.wallTime()) - unixSeconds)));
  }

  private TableSql described(SqlSession session) throws SQLException {
    if (sql != null
        && Duration.between(describedAt, session.wallTime()).abs().compareTo(DESCRIBE_EVERY) < 0) {
      return sql;
    }
    TableSql fresh = new TableSql(jobs, session);
    if (jobs.select().isEmpty()) {
      inspect(session, fresh);
    }
    describedAt = session.wallTime();
    sql = fresh;
    return fresh;
  }

  /** Finds out what the table's key and indexes allow. */
  private void inspect(SqlSession session, TableSql fresh) throws SQLException {
    TableSchema schema = session.schema(jobs.name());
    // A table that keeps its finished rows changes anywhere, and is mostly rows that need no count.
    Optional<String> key = jobs.finishedAt().isEmpty() ? schema.serialKey() : Optional.empty();
    census =
        key.map(column -> census.orElseGet(() -> new Census(session.database().quote(column))));
    String rows =
        "SELECT count(*) FROM (SELECT 1 AS one FROM %s LIMIT %s) some_rows"
            .formatted(fresh.table(), LARGE_TABLE_ROWS);
    boolean lacksIndex =
        jobs.dueAt().isPresent()
            && session.number(rows).orElse(0L) == LARGE_TABLE_ROWS
            && !schema.indexes(jobs.dueAt().get());
    notices = lacksIndex ? List.of(missingIndex()) : List.of();
  }

  private String missingIndex() {
    String columns =
        Stream.of(
                jobs.queue().stream(),
                jobs.finishedAt().stream(),
                jobs.reservedAt().stream(),
                jobs.dueAt().stream())
            .flatMap(some -> some)
            .collect(Collectors.joining(", "));
    return "The table %s is large, and a look for due jobs scans it. Add an index on (%s)."
        .formatted(jobs.name(), columns);
  }
}
