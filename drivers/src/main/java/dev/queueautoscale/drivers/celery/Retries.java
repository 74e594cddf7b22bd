package dev.queueautoscale.drivers.celery;

import dev.queueautoscale.drivers.store.Attempts;
import dev.queueautoscale.drivers.store.RetryTrace;
import dev.queueautoscale.redis.connection.ScriptReply;
import java.time.Instant;
import java.util.List;
import java.util.OptionalLong;

/**
 * Counts one queue's retries without task events. A retried task is sent again with its id and the
 * number of its retries, and counts where it is first inspected: in a list, or in a worker's hands.
 */
final class Retries {
  /** A task that has failed so many times. */
  record Task(String id, long failures) {
    /** From what the Lua function {@code retried} collects. */
    static List<Task> allOf(ScriptReply rows) {
      return rows.arrays().stream().map(row -> new Task(row.text(0), row.number(1))).toList();
    }
  }

  private final Attempts attempts;
  private final RetryTrace trace = new RetryTrace();
  private long total;

  /** Those that the first read finds failed before we watched. */
  private boolean watching;

  Retries(Attempts attempts) {
    this.attempts = attempts;
  }

  /** Takes in all that one read found, and returns the total if it is known. */
  OptionalLong saw(List<Task> tasks, Instant now) {
    for (Task task : tasks) {
      long fresh = attempts.saw(task.id, task.failures).orElse(1);
      total += watching ? fresh : 0;
    }
    watching = true;
    return trace.failed(total, now);
  }
}
