package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.bootstrap.output.WorkerRow;
import dev.queueautoscale.bootstrap.remote.LiveWorker;
import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.formats.json.PublicJson;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "workers",
    header = "Lists each worker, and whether it is booting, idle, busy or draining.",
    description =
        "A state that nothing shows is unknown. In a cluster, it lists the workers of every host.")
final class WorkersCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "QUEUE", description = "A queue or group. Default: all.")
  private @Nullable String queue;

  @Option(names = "--json", description = "Print them as a JSON array.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    try (Remote remote = cli().remote()) {
      List<WorkerRow> rows = new ArrayList<>();
      for (LiveWorker each : remote.workers()) {
        if (queue == null || queue.equals(each.worker().workload())) {
          rows.add(WorkerRow.of(each.worker(), each.host(), each.managerId(), each.at()));
        }
      }
      if (queue != null && rows.isEmpty()) {
        Optional<ClusterSummary> summary = remote.summaryIfAny();
        Cli.requireLocal(queue, summary);
        cli().workloadMax(queue, summary);
      } else if (queue == null) {
        Cli.leftOut(remote.summaryIfAny()).ifPresent(this::warn);
      }
      rows.sort(
          Comparator.comparing(WorkerRow::workload)
              .thenComparing(WorkerRow::host)
              .thenComparing(WorkerRow::slot));
      terminal()
          .out()
          .print(
              json
                  ? PublicJson.of(rows) + "\n"
                  : rows.isEmpty() ? "No worker is running.\n" : WorkerRow.table(rows));
    }
    return 0;
  }
}
