package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.bootstrap.config.AppHome;
import dev.queueautoscale.bootstrap.output.PublicJson;
import dev.queueautoscale.bootstrap.output.SummaryText;
import dev.queueautoscale.host.state.Holder;
import dev.queueautoscale.host.state.HostLock;
import dev.queueautoscale.host.state.StatusDesk;
import dev.queueautoscale.host.time.SystemClock;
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
    ClusterSummary summary = ask(cli().config().home());
    terminal().out().print(json ? PublicJson.of(summary) + "\n" : SummaryText.of(summary, false));
    return 0;
  }

  static ClusterSummary ask(AppHome home) throws IOException {
    Holder holder =
        HostLock.holder(home.state())
            .orElseThrow(
                () ->
                    new IOException(
                        "no manager of "
                            + home.app()
                            + " is running on this host for this user (looked in "
                            + home.state().path()
                            + ")"));
    if (holder.guard()) {
      throw new IOException(
          "the manager of "
              + home.app()
              + " died, and its guard (pid "
              + holder.pid()
              + ") is waiting for the workers to stop; start it again with run");
    }
    String manager = "the manager (" + holder.describe() + ")";
    StatusDesk.Reply reply =
        new StatusDesk(home.state())
            .ask(new SystemClock())
            .orElseThrow(() -> new IOException(manager + " does not answer"));
    return reply
        .summary()
        .orElseThrow(() -> new IOException(manager + " is running, but " + reply.problem()));
  }
}
