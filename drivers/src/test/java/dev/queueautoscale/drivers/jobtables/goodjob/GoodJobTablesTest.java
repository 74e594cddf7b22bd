package dev.queueautoscale.drivers.jobtables.goodjob;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.drivers.jobtables.JobTableWorkers;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.drivers.jobtables.JobTablesContract;
import java.sql.SQLException;
import java.util.UUID;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The tables have the columns of GoodJob 4.19 that the driver reads. */
@Tag("frameworks")
class GoodJobTablesTest extends JobTablesContract {
  @Override
  protected JobTables tables() {
    return new GoodJobTables(true);
  }

  @Override
  protected String schema() {
    return """
        CREATE TABLE good_jobs (id bigint, queue_name text, created_at @TIME, scheduled_at @TIME, locked_by_id uuid,
          locked_at @TIME, finished_at @TIME, error text, executions_count integer, job_class text, labels text[]);
        CREATE TABLE good_job_processes (id uuid, created_at @TIME, updated_at @TIME, state jsonb);
        CREATE TABLE good_job_settings (key text, value jsonb)""";
  }

  @Override
  protected void add(String queue, Job job) throws SQLException {
    int id = nextId();
    String process =
        job == Job.RUNNING || job == Job.ABANDONED
            ? process(id, "+" + queue + ":2", lockedAt(job))
            : "NULL";
    execute(
        "INSERT INTO good_jobs VALUES (%d, ?, %s, %s, %s, %s, %s, 1, 'Job%1$d', '{label%1$d}')"
            .formatted(
                id,
                in(0),
                dueAt(job),
                process,
                in(-900),
                job == Job.FAILED ? in(0) + ", 'boom'" : "NULL, NULL"),
        queue);
  }

  private String process(int pid, String queues, String heardAt) throws SQLException {
    String id = "'" + new UUID(0, pid) + "'";
    execute(
        "INSERT INTO good_job_processes VALUES (%s, %s, %s, ?::jsonb)"
            .formatted(id, in(-1000), heardAt),
        "{\"hostname\": \"web1\", \"pid\": %d, \"schedulers\": [{\"queues\": \"%s\"}]}"
            .formatted(pid, queues));
    return id;
  }

  @Override
  protected void take(String queue, int jobs) throws SQLException {
    execute(
        "UPDATE good_jobs SET finished_at = %s WHERE id IN (SELECT id FROM good_jobs WHERE queue_name = ? AND finished_at IS NULL ORDER BY id LIMIT %d)"
            .formatted(in(0), jobs),
        queue);
  }

  @Test
  void itsProcessesAreBusyOrIdle() throws SQLException {
    add("q", Job.RUNNING);
    process(7, "-reports", in(0));
    process(8, "reports", in(0));

    assertThat(seen("q").workerStatuses())
        .map(status -> status.pid() + " " + status.busy())
        .containsOnly("1 true", "7 false");
  }

  @Test
  void pausesOfAQueueAClassAndALabelAreHeeded() throws SQLException {
    push("q", 3);
    push("held", 4);
    execute(
        "INSERT INTO good_job_settings VALUES ('pauses', ?::jsonb)",
        "{\"queues\": [\"held\"], \"job_classes\": [\"Job1\"], \"labels\": [\"label2\"]}");

    assertThat(read("held").paused()).isTrue();
    assertThat(read("q").backlog()).isOne();
    assertThat(read(JobTableWorkers.ALL_QUEUES).backlog()).isOne();
  }
}
