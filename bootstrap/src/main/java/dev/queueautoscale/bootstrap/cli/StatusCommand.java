package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.bootstrap.output.SummaryText;
import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.formats.json.PublicJson;
import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
    name = "status",
    header = "Shows what the manager on this host sees, and why it chose each target.",
    description = "Run it as the manager's user. Exits 1 if no manager is running.")
final class StatusCommand extends Subcommand {
  @Option(names = "--json", description = "Print the cluster summary as JSON.")
  private boolean json;

  @Override
  public Integer call() throws IOException {
    ClusterSummary summary = Remote.askThisHost(cli().config().home());
    terminal().out().print(json ? PublicJson.of(summary) + "\n" : SummaryText.of(summary, false));
    return 0;
  }
}
