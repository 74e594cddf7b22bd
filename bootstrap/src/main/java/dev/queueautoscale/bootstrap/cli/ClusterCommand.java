package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.bootstrap.output.SummaryText;
import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.formats.json.PublicJson;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "cluster",
    header = "Shows the cluster's leader, managers, workloads and host scale signal.",
    description =
        "Reads the summary from Redis, so it works on any host. With the cluster off, it shows this host as a cluster of one.")
final class ClusterCommand extends Subcommand {
  @Option(names = "--json", description = "Print the cluster summary as JSON.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    try (Remote remote = cli().remote()) {
      ClusterSummary summary = remote.summary();
      terminal().out().print(json ? PublicJson.of(summary) + "\n" : SummaryText.of(summary, true));
    }
    return 0;
  }
}
