package dev.queueautoscale.drivers.jobtables.pgboss;

import static java.time.Duration.ofMinutes;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.jobtables.JobTableWorkers;
import dev.queueautoscale.drivers.jobtables.JobTables;
import dev.queueautoscale.drivers.jobtables.JobTablesContract;
import dev.queueautoscale.drivers.jobtables.JobTablesQuery;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The tables are those of pg-boss 12. {@code JobTablesIT} has the real ones of 10. */
@Tag("frameworks")
class PgBossTablesTest extends JobTablesContract {
  @Override
  protected JobTables tables() {
    return new PgBossTables("boss");
  }

  @Override
  protected String schema() {
    return """
        CREATE SCHEMA boss;
        CREATE TYPE boss.job_state AS ENUM ('created', 'retry', 'active', 'completed', 'cancelled', 'failed');
        CREATE TABLE boss.job (id bigint, name text, state boss.job_state, start_after timestamptz, started_on timestamptz,
          retry_count integer DEFAULT 0, expire_seconds integer DEFAULT 900, blocked boolean DEFAULT false);
        CREATE TABLE boss.queue (name text, dead_letter text);
        CREATE TABLE boss.schedule (name text);
        SET TIME ZONE 'UTC'""";
  }

  @Override
  protected void add(String queue, Job job) throws SQLException {
    String state =
        switch (job) {
          case RUNNING, ABANDONED -> "active";
          case FAILED -> "failed";
          default -> "created";
        };
    execute(
        "INSERT INTO boss.job VALUES (%d, ?, '%s', %s, %s)"
            .formatted(
                nextId(), state, dueAt(job), job == Job.ABANDONED ? in(-960) : lockedAt(job)),
        queue);
  }

  @Override
  protected void take(String queue, int jobs) throws SQLException {
    deleteFirst(jobs, "boss.job", "name", queue);
  }

  @Test
  void blockedDeadAndItsOwnJobsAskForNoWorker() throws SQLException {
    push("q", 3);
    push("q-dead", 1);
    push("__pgboss__send-it", 1);
    execute(
        "UPDATE boss.job SET blocked = id = 1, state = CASE id WHEN 2 THEN 'retry' ELSE state END");
    execute("INSERT INTO boss.queue VALUES ('q', 'q-dead'), ('q-dead', NULL)");

    assertThat(read(JobTableWorkers.ALL_QUEUES).backlog()).isEqualTo(2);
    assertThat(discovered()).containsOnly("q");
  }

  @Test
  void aScheduleKeepsAWorkerOfItsQueueUnlessTheConfigSaysNo() throws SQLException {
    execute("INSERT INTO boss.schedule VALUES ('nightly')");
    assertThat(discovered()).containsOnly("nightly");
    assertThat(read("nightly").hints().wakeIn()).contains(Duration.ZERO);

    reopen(JobTablesQuery.Recurring.NO, false);
    assertThat(read("nightly").hints().wakeIn()).isEmpty();
  }

  @Test
  void aWorkerThatIsGivenNoQueueMayHaveAJobOfAny() throws SQLException {
    add("other", Job.RUNNING);
    execute("UPDATE boss.job SET started_on = now() - interval '5 minutes'");
    assertThat(read("q").hints().newestJobAge()).isEmpty();

    reopen(JobTablesQuery.Recurring.NO, true);
    assertThat(read("q").hints().newestJobAge().orElseThrow())
        .isBetween(ofMinutes(5), ofMinutes(6));
  }

  @Test
  void theTablesOfAnOldReleaseAreNamed() throws SQLException {
    execute("ALTER TABLE boss.job RENAME start_after TO startafter");

    assertThat(source().read(List.of("q"), clock.now()).get("q").toString())
        .contains("Blind", "start_after", "a release that this driver can't read");
  }

  @Test
  void aMissingPermissionIsNamed() throws SQLException {
    execute("CREATE ROLE reader LOGIN PASSWORD 'r3ader'");
    try (QueueSource denied = asUser("reader", "r3ader")) {
      assertThat(denied.read(List.of("q"), clock.now()).get("q").toString())
          .contains("Blind", "permission denied for schema boss", "grant this user");
    }
  }
}
