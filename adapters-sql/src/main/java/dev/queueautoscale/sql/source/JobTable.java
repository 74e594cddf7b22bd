package dev.queueautoscale.sql.source;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A table with a row for each unfinished job. A column that the table lacks is absent.
 *
 * @param name with its schema before a dot, if it has one
 * @param queue holds the queue's name
 * @param dueAt when the job may start
 * @param reservedAt not null while a worker has the job
 * @param finishedAt not null once the job is over, whether done or failed for good
 * @param retryAfter how long after it was reserved any worker may take a job again
 * @param condition SQL that is true of the rows that are jobs, if not all are
 * @param select SQL that gives the rows, where they are not those of one table
 */
public record JobTable(
    String name,
    Optional<String> queue,
    Optional<String> dueAt,
    Optional<String> reservedAt,
    List<String> finishedAt,
    Optional<Duration> retryAfter,
    Optional<String> condition,
    Optional<String> select)
    implements QueueQuery {
  public JobTable(
      String name,
      Optional<String> queue,
      Optional<String> dueAt,
      Optional<String> reservedAt,
      List<String> finishedAt,
      Optional<Duration> retryAfter) {
    this(
        name, queue, dueAt, reservedAt, finishedAt, retryAfter, Optional.empty(), Optional.empty());
  }

  public JobTable where(String sql) {
    return new JobTable(
        name, queue, dueAt, reservedAt, finishedAt, retryAfter, Optional.of(sql), select);
  }

  public JobTable from(String sql) {
    return new JobTable(
        name, queue, dueAt, reservedAt, finishedAt, retryAfter, condition, Optional.of(sql));
  }

  @Override
  public Reader reader() {
    return new TableReader(this);
  }
}
