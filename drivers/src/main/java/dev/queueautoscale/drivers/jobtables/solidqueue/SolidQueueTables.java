package dev.queueautoscale.drivers.jobtables.solidqueue;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.drivers.jobtables.KnownWorker;
import dev.queueautoscale.sql.source.SqlSession;
import java.sql.SQLException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Solid Queue moves a job between tables, one for each state. */
record SolidQueueTables() implements JobTables {
  private static final Pattern QUEUES = Pattern.compile("\"queues\": ?\"([^\"]*)\"");

  /**
   * Claims come first, since a union takes its types from there. They last while the heart beats.
   */
  private static final String UNFINISHED =
      """
      SELECT j.queue_name AS queue, c.created_at AS due_at, coalesce(p.last_heartbeat_at, c.created_at) AS locked_at
        FROM solid_queue_claimed_executions c JOIN solid_queue_jobs j ON j.id = c.job_id
        LEFT JOIN solid_queue_processes p ON p.id = c.process_id
      UNION ALL SELECT queue_name, created_at, NULL FROM solid_queue_ready_executions
      UNION ALL SELECT queue_name, scheduled_at, NULL FROM solid_queue_scheduled_executions""";

  private static final String WORKERS =
      """
      SELECT coalesce(supervisor_id, id), hostname, pid, metadata, %1$s,
        (SELECT min(%1$s) FROM solid_queue_claimed_executions c WHERE c.process_id = p.id)
      FROM solid_queue_processes p WHERE kind = 'Worker'""";

  @Override
  public String table() {
    return "solid_queue_jobs";
  }

  @Override
  public String whenMissing() {
    return "url must name the database that has Solid Queue's tables, which by default is queue in config/database.yml and not the primary";
  }

  @Override
  public String unfinished(SqlSession session) {
    return UNFINISHED;
  }

  @Override
  public Duration lockLasts() {
    return ofMinutes(5);
  }

  @Override
  public String failed(SqlSession session) {
    return "SELECT j.queue_name AS queue, 1 AS failures FROM solid_queue_failed_executions f JOIN solid_queue_jobs j ON j.id = f.job_id";
  }

  @Override
  public Optional<String> pausedQueues() {
    return Optional.of("SELECT queue_name FROM solid_queue_pauses");
  }

  /** A supervisor is stopped with all its workers, so each counts for the queues of them all. */
  @Override
  public List<KnownWorker> workers(SqlSession session) throws SQLException {
    Map<Long, List<String>> queues = new HashMap<>();
    List<KnownWorker> workers = new ArrayList<>();
    session.forEachRow(
        WORKERS.formatted(session.time("solid_queue_processes", "created_at").seconds()),
        List.of(),
        row -> {
          List<String> shared = queues.computeIfAbsent(row.getLong(1), any -> new ArrayList<>());
          Matcher served = QUEUES.matcher(String.valueOf(row.getString(4)));
          shared.addAll(List.of((served.find() ? served.group(1) : "*").split(" *, *")));
          WorkerStatus status =
              KnownWorker.status(
                  String.valueOf(row.getString(2)),
                  row.getLong(3),
                  KnownWorker.time(row, 5),
                  KnownWorker.time(row, 6));
          workers.add(new KnownWorker(status, shared));
        });
    return workers;
  }

  /** The rows of static tasks outlive their file, so only that can tell of them. */
  @Override
  public Optional<String> scheduledQueues(SqlSession session) {
    return Optional.of(
        "SELECT DISTINCT coalesce(queue_name, 'default') FROM solid_queue_recurring_tasks WHERE NOT "
            + session.database().quote("static"));
  }

  /** Only a dispatcher releases a job whose concurrency limit is held by one that has died. */
  @Override
  public Set<String> neglectedQueues(SqlSession session) throws SQLException {
    String table = "solid_queue_blocked_executions";
    String expired = session.time(table, "expires_at").notAfter().apply(session.wallTime());
    return session.texts(
        "SELECT DISTINCT queue_name FROM %s WHERE %s".formatted(table, expired), List.of());
  }
}
