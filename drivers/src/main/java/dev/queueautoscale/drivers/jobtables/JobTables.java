package dev.queueautoscale.drivers.jobtables;

import dev.queueautoscale.sql.source.SqlSession;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The SQL that is particular to one library's tables. It is a value, and keeps no state. */
public interface JobTables {
  /** The table by which the library is known. */
  String table();

  /** Says where the tables come from, to someone whose database lacks them. */
  String whenMissing();

  /**
   * Selects {@code queue}, {@code due_at} and {@code locked_at} of each job that waits, will wait
   * or runs. Only a running one has a {@code locked_at}.
   */
  String unfinished(SqlSession session) throws SQLException;

  /** How long after its {@code locked_at} the library takes a job's worker for dead. */
  Duration lockLasts();

  /** Selects {@code queue} and the number of {@code failures} of each row that records any. */
  String failed(SqlSession session);

  /** Selects the names of the queues that workers pass over. */
  default Optional<String> pausedQueues() {
    return Optional.empty();
  }

  /** Selects the names of the queues that hold jobs which have failed for good. */
  default Optional<String> deadLetterQueues(SqlSession session) {
    return Optional.empty();
  }

  /** The workers that the tables name. */
  default List<KnownWorker> workers(SqlSession session) throws SQLException {
    return List.of();
  }

  /**
   * Where they name none: selects each queue that has running jobs, and the seconds since the last
   * of those began, by the clock that stamped it.
   */
  default Optional<String> newestJobs(SqlSession session) {
    return Optional.empty();
  }

  /** Selects the queues of the recurring jobs that the tables hold. */
  default Optional<String> scheduledQueues(SqlSession session) {
    return Optional.empty();
  }

  /** The queues with jobs that don't wait, and yet are stuck until some worker looks after them. */
  default Set<String> neglectedQueues(SqlSession session) throws SQLException {
    return Set.of();
  }
}
