package dev.queueautoscale.bootstrap.output;

import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A line of {@code workers}. Its components are the fields of the JSON.
 *
 * @param jobSeconds how long its oldest job has run, where that can be seen
 */
public record WorkerRow(
    String workload,
    long pid,
    String host,
    String managerId,
    int slot,
    Instant startedAt,
    long ageSeconds,
    Optional<Long> memoryMb,
    WorkerReport.State state,
    Instant since,
    long stateSeconds,
    Optional<Long> jobSeconds) {
  public static WorkerRow of(WorkerReport worker, String host, String managerId, Instant now) {
    return new WorkerRow(
        worker.workload(),
        worker.pid(),
        host,
        managerId,
        worker.slot(),
        worker.startedAt(),
        seconds(worker.startedAt(), now),
        worker.memoryMb(),
        worker.state(),
        worker.since(),
        seconds(worker.since(), now),
        worker.jobSince().map(since -> seconds(since, now)));
  }

  /** Another host's clock may be ahead. */
  private static long seconds(Instant from, Instant to) {
    return Math.max(0, Duration.between(from, to).toSeconds());
  }

  public static String table(List<WorkerRow> workers) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("WORKLOAD", "PID", "HOST", "SLOT", "AGE", "MEMORY", "STATE", "FOR", "JOB"));
    for (WorkerRow each : workers) {
      rows.add(
          List.of(
              each.workload,
              String.valueOf(each.pid),
              each.host,
              String.valueOf(each.slot),
              time(each.ageSeconds),
              each.memoryMb.map(mb -> mb + " MB").orElse("?"),
              Names.of(each.state),
              time(each.stateSeconds),
              each.jobSeconds.map(WorkerRow::time).orElse("-")));
    }
    return Text.table(rows);
  }

  private static String time(long seconds) {
    return seconds < 120
        ? seconds + " s"
        : seconds < 7200 ? seconds / 60 + " min" : seconds / 3600 + " h";
  }
}
