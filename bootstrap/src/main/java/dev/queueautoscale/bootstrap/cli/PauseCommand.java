package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.LostManager;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.bootstrap.output.SummaryText;
import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "pause",
    header = "Drains the workers of one queue, or of all, until resume.",
    description = "Running jobs finish, and new ones wait. The pause outlives any manager.")
final class PauseCommand extends Subcommand {
  @Parameters(arity = "0..1", paramLabel = "QUEUE", description = "A queue or group. Default: all.")
  private @Nullable String queue;

  @Mixin private WaitOptions wait = new WaitOptions();

  @Override
  public Integer call() throws IOException {
    try (Remote remote = cli().remote()) {
      Optional<String> only = Optional.ofNullable(queue);
      Optional<ClusterSummary> running = remote.summaryIfAny();
      only.ifPresent(name -> cli().workloadMax(name, running));
      remote.order((controls, now) -> only.map(controls::pausing).orElseGet(controls::pausingAll));
      confirm("Paused " + only.orElse("every queue") + ".", running);
      if (wait.isOn()) {
        // Fails at once, with the reason, if no manager is there to tell.
        remote.summary();
        wait.until(remote, summary -> undrained(summary, only), terminal());
        say("No worker is left.");
      }
    }
    return 0;
  }

  private static List<String> undrained(ClusterSummary summary, Optional<String> only)
      throws IOException {
    for (LostManager lost : summary.lostManagers()) {
      if (only.map(lost.workloads()::contains).orElse(true)) {
        throw new IOException(
            Text.plain(
                SummaryText.lost(lost) + " The pause stands, and applies there once it is back."));
      }
    }
    int alive = 0;
    for (WorkloadSummary each : summary.workloads()) {
      if (only.map(each.name()::equals).orElse(true)) {
        if (!each.paused()) {
          return List.of("the leader to take it up");
        }
        if (each.sizeUnknown()) {
          return List.of(Text.plain("the fleet of " + each.name() + " to be read"));
        }
        alive += each.currentWorkers() + each.drainingWorkers();
      }
    }
    if (only.isEmpty()) {
      // A queue that has left the config can still have workers, which only its hosts count.
      int draining = summary.managers().stream().mapToInt(ManagerSummary::drainingWorkers).sum();
      alive = Math.max(alive, summary.totalWorkers() + draining);
    }
    return alive > 0 ? List.of(Figures.count(alive, "worker")) : List.of();
  }
}
