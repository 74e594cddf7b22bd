package dev.queueautoscale.drivers.jobtables.solidqueue;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.drivers.jobtables.JobTableWorkers;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.drivers.jobtables.JobTablesContract;
import dev.queueautoscale.drivers.jobtables.KnownWorker;
import dev.queueautoscale.sql.database.ServerDatabase;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The tables have the columns of Solid Queue 1.5 that the driver reads. */
class SolidQueueTablesTest {
  @Nested
  class OnSqlite extends Cases {
    @Override
    protected Optional<ServerDatabase.Dialect> dialect() {
      return Optional.empty();
    }
  }

  @Nested
  @Tag("frameworks")
  class OnPostgres extends Cases {}

  @Nested
  @Tag("frameworks")
  class OnMariaDb extends Cases {
    @Override
    protected Optional<ServerDatabase.Dialect> dialect() {
      return Optional.of(ServerDatabase.Dialect.MARIADB);
    }
  }

  abstract static class Cases extends JobTablesContract {
    @Override
    protected JobTables tables() {
      return new SolidQueueTables();
    }

    @Override
    protected String schema() {
      return """
          CREATE TABLE solid_queue_jobs (id bigint, queue_name varchar(255), created_at @TIME);
          CREATE TABLE solid_queue_ready_executions (id bigint, queue_name varchar(255), created_at @TIME);
          CREATE TABLE solid_queue_scheduled_executions (queue_name varchar(255), scheduled_at @TIME, created_at @TIME);
          CREATE TABLE solid_queue_claimed_executions (job_id bigint, process_id bigint, created_at @TIME);
          CREATE TABLE solid_queue_failed_executions (job_id bigint);
          CREATE TABLE solid_queue_blocked_executions (queue_name varchar(255), expires_at @TIME);
          CREATE TABLE solid_queue_pauses (queue_name varchar(255));
          CREATE TABLE solid_queue_recurring_tasks (queue_name varchar(255), static boolean);
          CREATE TABLE solid_queue_processes (id bigint, kind varchar(255), supervisor_id bigint, pid integer,
            hostname varchar(255), metadata text, created_at @TIME, last_heartbeat_at @TIME)""";
    }

    @Override
    protected void add(String queue, Job job) throws SQLException {
      int id = nextId();
      execute("INSERT INTO solid_queue_jobs VALUES (%d, ?, %s)".formatted(id, in(0)), queue);
      switch (job) {
        case WAITING ->
            execute(
                "INSERT INTO solid_queue_ready_executions VALUES (%d, ?, %s)".formatted(id, in(0)),
                queue);
        case DELAYED ->
            execute(
                "INSERT INTO solid_queue_scheduled_executions VALUES (?, %s, %s)"
                    .formatted(dueAt(job), in(0)),
                queue);
        case FAILED ->
            execute("INSERT INTO solid_queue_failed_executions VALUES (%d)".formatted(id));
        default -> {
          process(id, "Worker", id, queue, lockedAt(job));
          execute(
              "INSERT INTO solid_queue_claimed_executions VALUES (%d, %1$d, %s)"
                  .formatted(id, in(-900)));
        }
      }
    }

    @Override
    protected void take(String queue, int jobs) throws SQLException {
      deleteFirst(jobs, "solid_queue_ready_executions", "queue_name", queue);
    }

    private void process(int pid, String kind, int supervisor, String queues, String heardAt)
        throws SQLException {
      execute(
          "INSERT INTO solid_queue_processes VALUES (%d, ?, %d, %1$d, 'web1', ?, %s, %s)"
              .formatted(pid, supervisor, in(-1000), heardAt),
          kind,
          "{\"polling_interval\":0.1,\"queues\":\"" + queues + "\"}");
    }

    @Test
    void aSupervisorsWorkersAllCountForEachOfItsQueues() throws SQLException {
      add("reports", Job.RUNNING);
      process(11, "Worker", 1, "urgent,mail*", in(0));
      process(12, "Dispatcher", 1, "", in(0));
      process(21, "Worker", 2, "exports", in(0));

      assertThat(seen("mailers").workerStatuses())
          .containsOnly(
              KnownWorker.status(
                  "web1",
                  1,
                  Optional.of(clock.now().minusSeconds(1000)),
                  Optional.of(clock.now().minusSeconds(900))),
              KnownWorker.status(
                  "web1", 11, Optional.of(clock.now().minusSeconds(1000)), Optional.empty()));
    }

    @Test
    void aPausedQueueAsksForNoWorker() throws SQLException {
      push("q", 2);
      push("other", 1);
      add("q", Job.RUNNING);
      execute("INSERT INTO solid_queue_pauses VALUES ('q')");

      assertThat(read("q").paused()).isTrue();
      assertThat(read(JobTableWorkers.ALL_QUEUES).backlog()).isOne();
      assertThat(read(JobTableWorkers.ALL_QUEUES).inFlight()).hasValue(1);
    }

    @Test
    void aBlockedJobWakesOneWorkerOnceItsLimitHasExpired() throws SQLException {
      execute("INSERT INTO solid_queue_blocked_executions VALUES ('q', %s)".formatted(in(5)));
      assertThat(read("q").hints().wakeIn()).isEmpty();

      assertThat(watch("q", 10).hints().wakeIn()).contains(Duration.ZERO);
      assertThat(read("q").backlog()).isZero();
    }

    @Test
    void aDynamicTaskKeepsAWorker() throws SQLException {
      execute("INSERT INTO solid_queue_recurring_tasks VALUES ('old', true), ('reports', false)");

      assertThat(discovered()).containsOnly("reports");
      assertThat(read("reports").hints().wakeIn()).contains(Duration.ZERO);
    }
  }
}
