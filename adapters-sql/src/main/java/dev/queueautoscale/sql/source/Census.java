package dev.queueautoscale.sql.source;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.domain.time.Seconds;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Counts a table of any size at a bounded cost, with no index but its key. The table is cut into
 * ranges of ids, each with its last tally. A read counts the newest rows, the ranges in which jobs
 * are being taken or falling due, and a few of the rest in turn.
 */
final class Census {
  static final int RANGE_ROWS = 2500;

  private static final int SWEPT_A_READ = 3;

  /** Sweeping uses only time that would be lost, so that there is a reserve for a sudden change. */
  private static final Duration SWEEPING_RESERVE = Allowance.FULL.multipliedBy(2).dividedBy(3);

  /** A transaction can commit a row whose id has been passed. */
  private static final Duration LATE_COMMITS = ofMinutes(1);

  /** The rows whose ids follow those of the range before it, up to {@code lastId}. */
  private static final class Range {
    private final long lastId;
    private final Instant cutAt;
    private Map<String, Tally> tallies = Map.of();
    private long read;

    Range(long lastId, Instant cutAt) {
      this.lastId = lastId;
      this.cutAt = cutAt;
    }
  }

  private final String key;
  private final TreeMap<Long, Range> ranges = new TreeMap<>();
  private long reads;
  private boolean whole = true;

  /** The {@code key} is SQL for a column of whole numbers that grow with each new row. */
  Census(String key) {
    this.key = key;
  }

  /** Whether the last read left no row uncounted. */
  boolean whole() {
    return whole;
  }

  /** By queue, for all queues. Only the {@code wanted} ones are kept up to date. */
  Map<String, Tally> read(SqlSession session, TableSql sql, Predicate<String> wanted)
      throws SQLException {
    reads++;
    Read read = new Read(session, sql, wanted);
    read.dropDeleted();
    Map<String, Tally> totals = new HashMap<>(read.newest());
    read.recountBusy();
    read.sweep();
    joinSparse();
    ranges
        .values()
        .forEach(
            range ->
                range.tallies.forEach((queue, tally) -> totals.merge(queue, tally, Tally::plus)));
    return totals;
  }

  private void joinSparse() {
    for (Range range : List.copyOf(ranges.values())) {
      Map.Entry<Long, Range> next = ranges.higherEntry(range.lastId);
      long rows = Tally.rows(range.tallies);
      if (rows == 0) {
        ranges.remove(range.lastId);
      } else if (next != null && rows + Tally.rows(next.getValue().tallies) <= RANGE_ROWS) {
        range.tallies.forEach(
            (queue, tally) -> next.getValue().tallies.merge(queue, tally, Tally::plus));
        ranges.remove(range.lastId);
      }
    }
  }

  private final class Read {
    private final SqlSession session;
    private final TableSql sql;
    private final Predicate<String> wanted;

    Read(SqlSession session, TableSql sql, Predicate<String> wanted) {
      this.session = session;
      this.sql = sql;
      this.wanted = wanted;
    }

    /** Ids start again in a table that is truncated. */
    void dropDeleted() throws SQLException {
      if (!ranges.isEmpty()) {
        ranges.headMap(end("min").orElse(Long.MAX_VALUE)).clear();
        ranges.tailMap(end("max").orElse(Long.MIN_VALUE), false).clear();
      }
    }

    /** Cuts ranges off the rows past the last one, and counts those that are left. */
    Map<String, Tally> newest() throws SQLException {
      Map<String, Tally> rest =
          sql.tally(session, after(ranges.floorKey(Long.MAX_VALUE)), List.of(), RANGE_ROWS + 1);
      whole = Tally.rows(rest) <= RANGE_ROWS;
      if (whole) {
        return rest;
      }
      do {
        String next = "SELECT %1$s FROM %2$s WHERE %3$s ORDER BY %1$s LIMIT 1 OFFSET %4$s";
        Optional<Long> lastId =
            session.number(
                next.formatted(
                    key, sql.table(), after(ranges.floorKey(Long.MAX_VALUE)), RANGE_ROWS - 1));
        whole = lastId.isEmpty();
        if (!whole) {
          Range range = new Range(lastId.get(), session.wallTime());
          recount(range);
          ranges.put(range.lastId, range);
        }
      } while (!whole && session.spares(Duration.ZERO));
      long from = ranges.isEmpty() ? Long.MIN_VALUE : ranges.lastKey();
      return sql.tally(
          session,
          after(whole ? from : Math.max(from, end("max").orElse(0L) - RANGE_ROWS)),
          List.of(),
          RANGE_ROWS);
    }

    /** One that turns out to be empty puts another at the front. */
    void recountBusy() throws SQLException {
      boolean first = true;
      for (List<Range> busy = busy(); !busy.isEmpty(); busy = busy()) {
        for (Range range : busy) {
          if (!first && !session.spares(Duration.ZERO)) {
            return;
          }
          first = false;
          recount(range);
        }
      }
    }

    /** Where one has changed unforeseen, as when a queue is cleared, so may the others have. */
    void sweep() throws SQLException {
      int unchanged = 0;
      for (Range range : stalestFirst(ranges.values())) {
        if (unchanged == SWEPT_A_READ || !session.spares(SWEEPING_RESERVE)) {
          return;
        }
        Map<String, Tally> before = range.tallies;
        recount(range);
        unchanged += before.equals(range.tallies) ? 1 : 0;
      }
    }

    private List<Range> busy() {
      double now = Seconds.unix(session.wallTime());
      Set<Range> busy = new LinkedHashSet<>();
      Map<String, Range> oldest = new HashMap<>();
      for (Range range : ranges.values()) {
        range.tallies.forEach(
            (queue, tally) -> {
              if (!wanted.test(queue)) {
                return;
              }
              Range best = oldest.get(queue);
              // Workers take jobs in the order of their ids, or of their due times.
              if (tally.reserved() > 0
                  || tally.nextDue() <= now
                  || (tally.waiting() > 0 && best == null)) {
                busy.add(range);
              }
              if (tally.waiting() > 0
                  && (best == null
                      || tally.firstDue()
                          < best.tallies.getOrDefault(queue, Tally.NONE).firstDue())) {
                oldest.put(queue, range);
              }
            });
      }
      busy.addAll(oldest.values());
      ranges.descendingMap().values().stream()
          .limit(1)
          .filter(last -> last.cutAt.plus(LATE_COMMITS).isAfter(session.wallTime()))
          .forEach(busy::add);
      return stalestFirst(busy);
    }

    /** Without those that this read has counted. */
    private List<Range> stalestFirst(Collection<Range> some) {
      return some.stream()
          .filter(range -> range.read < reads)
          .sorted(Comparator.comparingLong(range -> range.read))
          .toList();
    }

    private void recount(Range range) throws SQLException {
      String within =
          "%s AND %s <= %s".formatted(after(ranges.lowerKey(range.lastId)), key, range.lastId);
      range.tallies = sql.tally(session, within, List.of(), 100L * RANGE_ROWS);
      range.read = reads;
    }

    private String after(@Nullable Long id) {
      return id == null || id == Long.MIN_VALUE ? "1 = 1" : key + " > " + id;
    }

    private Optional<Long> end(String function) throws SQLException {
      return session.number("SELECT %s(%s) FROM %s".formatted(function, key, sql.table()));
    }
  }
}
