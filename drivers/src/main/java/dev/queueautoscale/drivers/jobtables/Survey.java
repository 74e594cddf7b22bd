package dev.queueautoscale.drivers.jobtables;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.sql.source.SqlSession;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What needs no look on every tick: future jobs, failures and schedules. */
final class Survey {
  private static final Duration EVERY = ofSeconds(10);
  private static final int MOST_ROWS = 50_000;

  private static final String DELAYED =
      """
      SELECT queue, count(*) FROM (SELECT queue FROM %s WHERE locked_at IS NULL AND %s > %s LIMIT %s) future
      GROUP BY queue""";
  private static final String FAILED =
      "SELECT queue, sum(failures), count(*) FROM (%s LIMIT %s) failed GROUP BY queue";

  private final JobTables tables;
  private Instant takenAt = Instant.EPOCH;
  private Map<String, Long> delayed = Map.of();
  private Optional<Map<String, Long>> recorded = Optional.empty();
  private final Map<String, Long> failures = new HashMap<>();
  private Set<String> scheduled = Set.of();
  private Set<String> neglected = Set.of();
  private boolean unnamed;

  Survey(JobTables tables) {
    this.tables = tables;
  }

  /** The {@code unfinished} rows are as {@link JobTables#unfinished} selects them. */
  void takeIfDue(SqlSession session, String unfinished) throws SQLException {
    if (Duration.between(takenAt, session.wallTime()).abs().compareTo(EVERY) < 0) {
      return;
    }
    String rows = "(" + unfinished + ") job_rows";
    Map<String, Long> future = new HashMap<>();
    session.forEachRow(
        DELAYED.formatted(rows, session.time(rows, "due_at").seconds(), session.now(), MOST_ROWS),
        List.of(),
        row -> add(future, row.getString(1), row.getLong(2)));
    delayed = future;
    countFailures(session);
    Optional<String> schedules = tables.scheduledQueues(session);
    scheduled = schedules.isPresent() ? session.texts(schedules.get(), List.of()) : Set.of();
    neglected = tables.neglectedQueues(session);
    unnamed = session.number("SELECT 1 FROM " + rows + " WHERE queue IS NULL LIMIT 1").isPresent();
    takenAt = session.wallTime();
  }

  /** A row that is deleted hides as many new failures as it had, so this is a lower bound. */
  private void countFailures(SqlSession session) throws SQLException {
    Map<String, Long> now = new HashMap<>();
    Map<String, Long> rows = new HashMap<>();
    session.forEachRow(
        FAILED.formatted(tables.failed(session), MOST_ROWS),
        List.of(),
        row -> {
          add(now, row.getString(1), row.getLong(2));
          add(rows, row.getString(1), row.getLong(3));
        });
    boolean whole = rows.getOrDefault(JobTableWorkers.ALL_QUEUES, 0L) < MOST_ROWS;
    if (whole && recorded.isPresent()) {
      Map<String, Long> before = recorded.get();
      now.forEach(
          (queue, count) ->
              failures.merge(
                  queue, Math.max(0, count - before.getOrDefault(queue, 0L)), Long::sum));
    }
    recorded = whole ? Optional.of(now) : Optional.empty();
  }

  private static void add(Map<String, Long> counts, @Nullable String queue, long count) {
    counts.merge(JobTableWorkers.ALL_QUEUES, count, Long::sum);
    if (queue != null) {
      counts.merge(queue, count, Long::sum);
    }
  }

  long delayed(String queue) {
    return delayed.getOrDefault(queue, 0L);
  }

  /** Since the first survey. Unknown while there are too many failed rows to count. */
  OptionalLong failures(String queue) {
    return recorded.isPresent()
        ? OptionalLong.of(failures.getOrDefault(queue, 0L))
        : OptionalLong.empty();
  }

  Set<String> scheduled() {
    return scheduled;
  }

  boolean neglects(String queue) {
    return queue.equals(JobTableWorkers.ALL_QUEUES)
        ? !neglected.isEmpty()
        : neglected.contains(queue);
  }

  /** Whether some job has no queue. */
  boolean sawUnnamed() {
    return unnamed;
  }
}
