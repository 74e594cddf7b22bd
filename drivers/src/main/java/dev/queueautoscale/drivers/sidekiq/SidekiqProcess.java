package dev.queueautoscale.drivers.sidekiq;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.redis.connection.ScriptReply;
import dev.queueautoscale.redis.source.Payloads;
import java.util.ArrayList;
import java.util.List;

/**
 * What a process's last heartbeat says.
 *
 * @param running the queue of each job that it runs
 * @param quiet whether it has been told to take no more jobs
 */
record SidekiqProcess(
    WorkerStatus status, List<String> queues, List<String> running, boolean quiet) {
  /** From a row of sidekiq-processes.lua. Jobs that were not inspected go to its first queue. */
  static SidekiqProcess of(ScriptReply row) {
    List<String> queues = row.array(4).texts().stream().distinct().toList();
    List<String> running = new ArrayList<>(row.array(5).texts());
    while (!queues.isEmpty() && running.size() < Math.min(row.number(3), 10_000)) {
      running.add(queues.get(0));
    }
    WorkerStatus status =
        new WorkerStatus(
                row.text(0),
                row.number(1),
                Payloads.unix(row.decimal(2)).map(Seconds::instant),
                row.number(3) > 0,
                WorkerStatus.Role.UNKNOWN)
            .withJobs(Payloads.unix((double) row.number(7)).map(Seconds::instant), 0);
    return new SidekiqProcess(status, queues, running, row.number(6) == 1);
  }
}
