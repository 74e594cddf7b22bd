package dev.queueautoscale.drivers.jobtables.graphile;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.drivers.jobtables.JobTableWorkers;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.drivers.jobtables.JobTablesContract;
import java.sql.SQLException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** A table stands in for the view. {@code JobTablesIT} has the real one. */
@Tag("frameworks")
class GraphileTablesTest extends JobTablesContract {
  @Override
  protected JobTables tables() {
    return new GraphileTables("graphile_worker");
  }

  @Override
  protected String schema() {
    return """
        CREATE SCHEMA graphile_worker;
        CREATE TABLE graphile_worker.jobs (id bigint, task_identifier text, run_at timestamptz, locked_at timestamptz,
          attempts smallint, max_attempts smallint, last_error text);
        SET TIME ZONE 'UTC'""";
  }

  /** Each job has one attempt, so that a running one is on its last. */
  @Override
  protected void add(String queue, Job job) throws SQLException {
    int attempts = job == Job.WAITING || job == Job.DELAYED ? 0 : 1;
    execute(
        "INSERT INTO graphile_worker.jobs VALUES (%d, ?, %s, %s, %d, 1, %s)"
            .formatted(
                nextId(),
                dueAt(job),
                lockedAt(job),
                attempts,
                job == Job.FAILED ? "'boom'" : "NULL"),
        queue);
  }

  @Override
  protected void take(String queue, int jobs) throws SQLException {
    deleteFirst(jobs, "graphile_worker.jobs", "task_identifier", queue);
  }

  @Test
  void aRowThatWasLeftLockedShowsItsAgeSoThatNewWorkersAreKnownNotToHaveIt() throws SQLException {
    add("q", Job.RUNNING);
    execute("UPDATE graphile_worker.jobs SET locked_at = now() - interval '1 hour'");

    assertThat(read(JobTableWorkers.ALL_QUEUES).hints().newestJobAge().orElseThrow())
        .isBetween(ofMinutes(60), ofMinutes(61));
  }
}
