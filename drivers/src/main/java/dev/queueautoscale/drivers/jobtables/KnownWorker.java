package dev.queueautoscale.drivers.jobtables;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.workload.Glob;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * A worker process that a library's tables name.
 *
 * @param queues those that it serves, as names or patterns with a star
 */
public record KnownWorker(WorkerStatus status, List<String> queues) {
  public static WorkerStatus status(
      String host, long pid, Optional<Instant> readyAt, Optional<Instant> jobSince) {
    return new WorkerStatus(host, pid, readyAt, jobSince.isPresent(), WorkerStatus.Role.UNKNOWN)
        .withJobs(jobSince, 0);
  }

  /** A column of Unix seconds. */
  public static Optional<Instant> time(ResultSet row, int column) throws SQLException {
    double seconds = row.getDouble(column);
    return row.wasNull()
        ? Optional.empty()
        : Optional.of(Instant.ofEpochMilli(Math.round(seconds * 1000)));
  }

  boolean serves(String queue) {
    return queue.equals(JobTableWorkers.ALL_QUEUES)
        || queues.stream().anyMatch(pattern -> Glob.matches(pattern, queue));
  }
}
