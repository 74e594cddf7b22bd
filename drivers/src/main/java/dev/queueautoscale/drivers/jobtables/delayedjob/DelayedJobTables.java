package dev.queueautoscale.drivers.jobtables.delayedjob;

import static java.time.Duration.ofHours;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.drivers.jobtables.KnownWorker;
import dev.queueautoscale.sql.source.SqlSession;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Delayed Job's one table, as its Active Record backend has it. A finished job's row is deleted.
 */
record DelayedJobTables(String table) implements JobTables {
  /** The end of a worker's name, unless the app gives it one. */
  private static final Pattern NAME = Pattern.compile("host:(\\S+) pid:(\\d{1,9})$");

  @Override
  public String whenMissing() {
    return "check url and table, or run Delayed Job's migration";
  }

  @Override
  public String unfinished(SqlSession session) {
    return "SELECT queue, run_at AS due_at, locked_at FROM %s WHERE failed_at IS NULL"
        .formatted(session.table(table));
  }

  @Override
  public Duration lockLasts() {
    return ofHours(4);
  }

  @Override
  public String failed(SqlSession session) {
    return "SELECT queue, attempts AS failures FROM %s WHERE attempts > 0"
        .formatted(session.table(table));
  }

  /** Only those that have a job. */
  @Override
  public List<KnownWorker> workers(SqlSession session) throws SQLException {
    String name = session.table(table);
    List<KnownWorker> workers = new ArrayList<>();
    session.forEachRow(
        "SELECT locked_by, queue, %s FROM %s WHERE locked_at IS NOT NULL AND failed_at IS NULL LIMIT 10000"
            .formatted(session.time(name, "locked_at").seconds(), name),
        List.of(),
        row -> {
          Matcher owner = NAME.matcher(String.valueOf(row.getString(1)));
          if (owner.find()) {
            WorkerStatus status =
                KnownWorker.status(
                    owner.group(1),
                    Long.parseLong(owner.group(2)),
                    Optional.empty(),
                    KnownWorker.time(row, 3));
            workers.add(new KnownWorker(status, Stream.ofNullable(row.getString(2)).toList()));
          }
        });
    return workers;
  }
}
