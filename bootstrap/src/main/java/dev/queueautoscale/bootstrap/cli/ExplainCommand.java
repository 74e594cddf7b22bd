package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.bootstrap.output.ExplanationText;
import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
    name = "explain",
    header = "Says why a queue has this many workers, and what would help if it is late.")
final class ExplainCommand extends Subcommand {
  @Parameters(paramLabel = "QUEUE", description = "A queue or group.")
  private String queue = "";

  @Override
  public Integer call() throws IOException {
    try (Remote remote = cli().remote()) {
      ClusterSummary summary = remote.summary();
      WorkloadSummary workload =
          summary
              .workload(queue)
              .or(() -> summary.serving(queue))
              .orElseThrow(() -> unknown(summary.workloads()));
      terminal().out().print(ExplanationText.of(workload));
    }
    return 0;
  }

  private BadInputException unknown(List<WorkloadSummary> all) {
    String hint =
        Names.nearest(queue, all.stream().map(WorkloadSummary::name).toList())
            .map(name -> "did you mean " + name + "?")
            .orElse("status lists those that are");
    return new BadInputException(
        Text.plain("no queue or group '" + queue + "' is being scaled; " + hint));
  }
}
