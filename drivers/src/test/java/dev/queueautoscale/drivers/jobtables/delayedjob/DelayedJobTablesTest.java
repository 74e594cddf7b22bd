package dev.queueautoscale.drivers.jobtables.delayedjob;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.drivers.jobtables.JobTableWorkers;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.drivers.jobtables.JobTablesContract;
import dev.queueautoscale.drivers.jobtables.KnownWorker;
import dev.queueautoscale.sql.database.ServerDatabase;
import java.sql.SQLException;
import java.util.Optional;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class DelayedJobTablesTest {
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
      return new DelayedJobTables("delayed_jobs");
    }

    @Override
    protected String schema() {
      return """
          CREATE TABLE delayed_jobs (id bigint PRIMARY KEY, queue varchar(255), attempts integer, run_at @TIME,
            locked_at @TIME, failed_at @TIME, locked_by varchar(255))""";
    }

    @Override
    protected void add(String queue, Job job) throws SQLException {
      boolean failed = job == Job.FAILED;
      execute(
          "INSERT INTO delayed_jobs VALUES (%d, nullif(?, ''), %d, %s, %s, %s, 'delayed_job.0 host:web1 pid:42')"
              .formatted(
                  nextId(), failed ? 1 : 0, dueAt(job), lockedAt(job), failed ? in(0) : "NULL"),
          queue);
    }

    @Override
    protected void take(String queue, int jobs) throws SQLException {
      deleteFirst(jobs, "delayed_jobs", "queue", queue);
    }

    @Test
    void aLockNamesItsWorker() throws SQLException {
      add("q", Job.RUNNING);

      assertThat(seen("q").workerStatuses())
          .containsOnly(KnownWorker.status("web1", 42, Optional.empty(), Optional.of(clock.now())));
      assertThat(seen("other").workerStatuses()).isEmpty();
    }

    @Test
    void jobsWithoutAQueueAreThoseOfAllQueuesAndAreNamedIfNobodyServesThat() throws SQLException {
      push("", 2);

      assertThat(seen("q").notices()).singleElement().asString().contains("no queue", "all-queues");
      assertThat(read(JobTableWorkers.ALL_QUEUES).backlog()).isEqualTo(2);
      assertThat(seen(JobTableWorkers.ALL_QUEUES).notices()).isEmpty();
      assertThat(discovered()).isEmpty();
    }
  }
}
