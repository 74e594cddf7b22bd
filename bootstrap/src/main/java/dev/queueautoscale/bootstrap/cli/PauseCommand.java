package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.LostManager;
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
      say("Paused " + only.orElse("every queue") + ".", running);
      if (wait.isOn()) {
        // Fails at once, with the reason, if no manager is there to tell.
        remote.summary();
        wait.until(remote, summary -> undrained(summary, only), terminal());
        terminal().out().println("No worker is left.");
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
    // By manager too: a queue that has left the config can still have workers.
    int onHosts =
        only.isPresent()
            ? 0
            : summary.managers().stream()
                .mapToInt(each -> each.totalWorkers() + each.drainingWorkers())
                .sum();
    List<WorkloadSummary> concerned =
        summary.workloads().stream()
            .filter(each -> only.map(each.name()::equals).orElse(true))
            .toList();
    int alive =
        Math.max(
            onHosts,
            concerned.stream()
                .mapToInt(each -> each.currentWorkers() + each.drainingWorkers())
                .sum());
    if (!concerned.stream().allMatch(WorkloadSummary::paused)) {
      return List.of("the leader to take it up");
    }
    return alive > 0 ? List.of(Figures.count(alive, "worker")) : List.of();
  }
}
