package dev.queueautoscale.drivers.jobtables.goodjob;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.drivers.jobtables.KnownWorker;
import dev.queueautoscale.sql.source.SqlSession;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * GoodJob 4 keeps each job in one row, through its retries and after its end.
 *
 * @param pauses whether its workers heed the pauses in its settings
 */
record GoodJobTables(boolean pauses) implements JobTables {
  /** Each half has an index. A lock lasts while its process is heard from. */
  private static final String UNFINISHED =
      """
      SELECT j.queue_name AS queue, j.scheduled_at AS due_at, coalesce(p.updated_at, j.locked_at, j.created_at) AS locked_at
        FROM good_jobs j LEFT JOIN good_job_processes p ON p.id = j.locked_by_id
        WHERE j.locked_by_id IS NOT NULL AND j.finished_at IS NULL
      UNION ALL SELECT queue_name, scheduled_at, NULL FROM good_jobs WHERE locked_by_id IS NULL AND finished_at IS NULL""";

  private static final String PAUSED =
      "SELECT jsonb_array_elements_text(value -> '%s') FROM good_job_settings WHERE key = 'pauses'";

  private static final String WORKERS =
      """
      SELECT state ->> 'hostname', (state ->> 'pid')::bigint, extract(epoch FROM created_at),
        (SELECT extract(epoch FROM min(coalesce(j.locked_at, j.created_at))) FROM good_jobs j WHERE j.locked_by_id = p.id AND j.finished_at IS NULL),
        (SELECT string_agg(pool ->> 'queues', ';') FROM jsonb_array_elements(state -> 'schedulers') pool)
      FROM good_job_processes p""";

  @Override
  public String table() {
    return "good_jobs";
  }

  @Override
  public String whenMissing() {
    return "check url, or run GoodJob's migrations";
  }

  @Override
  public String unfinished(SqlSession session) {
    String unpaused =
        " AND coalesce(job_class, '') NOT IN (%s) AND NOT coalesce(labels && ARRAY(%s), false)"
            .formatted(PAUSED.formatted("job_classes"), PAUSED.formatted("labels"));
    return UNFINISHED + (pauses ? unpaused : "");
  }

  @Override
  public Duration lockLasts() {
    return ofMinutes(5);
  }

  @Override
  public String failed(SqlSession session) {
    return """
        SELECT queue_name AS queue, executions_count - (locked_by_id IS NOT NULL)::int AS failures
        FROM good_jobs WHERE error IS NOT NULL""";
  }

  @Override
  public Optional<String> pausedQueues() {
    return Optional.of(PAUSED.formatted("queues")).filter(any -> pauses);
  }

  @Override
  public List<KnownWorker> workers(SqlSession session) throws SQLException {
    List<KnownWorker> workers = new ArrayList<>();
    session.forEachRow(
        WORKERS,
        List.of(),
        row -> {
          List<String> queues = QueueString.parse(Objects.toString(row.getString(5), "")).queues();
          WorkerStatus status =
              KnownWorker.status(
                  String.valueOf(row.getString(1)),
                  row.getLong(2),
                  KnownWorker.time(row, 3),
                  KnownWorker.time(row, 4));
          workers.add(new KnownWorker(status, queues.isEmpty() ? List.of("*") : queues));
        });
    return workers;
  }
}
