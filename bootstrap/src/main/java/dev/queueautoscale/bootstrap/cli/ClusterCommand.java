package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.bootstrap.config.ClusterConfig;
import dev.queueautoscale.bootstrap.output.PublicJson;
import dev.queueautoscale.bootstrap.output.SummaryText;
import dev.queueautoscale.bootstrap.wiring.Adapters;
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
    ClusterConfig cluster = cli().config().cluster();
    ClusterSummary summary =
        cluster.settings().enabled()
            ? fromRedis(cluster)
            : StatusCommand.ask(cli().config().home());
    terminal().out().print(json ? PublicJson.of(summary) + "\n" : SummaryText.of(summary, true));
    return 0;
  }

  private static ClusterSummary fromRedis(ClusterConfig cluster) throws IOException {
    try (CoordinationStore store = Adapters.sharedStore(cluster)) {
      return new ClusterApi(store)
          .cluster()
          .orElseThrow(
              () ->
                  new IOException(
                      "no manager of "
                          + cluster.settings().clusterId()
                          + " has published a summary to "
                          + cluster.redis().orElseThrow()
                          + " lately"));
    }
  }
}
