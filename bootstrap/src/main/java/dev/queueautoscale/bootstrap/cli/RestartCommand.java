package dev.queueautoscale.bootstrap.cli;

import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.LostManager;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.bootstrap.output.SummaryText;
import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "restart",
    header = "Replaces every worker, a few at a time, as after a deploy.",
    description =
        "New workers start before old ones stop, where workers.max leaves room, and old ones finish their jobs. If a new worker fails, it halts, and the old ones that are left stay.")
final class RestartCommand extends Subcommand {
  @Mixin private WaitOptions wait = new WaitOptions();

  @Override
  public Integer call() throws IOException {
    try (Remote remote = cli().remote()) {
      // Fails, with the reason, if no manager is there to do it.
      Instant before = remote.summary().generatedAt();
      String id = UUID.randomUUID().toString();
      remote.order((controls, now) -> controls.restarting(id));
      say("Restarting.");
      if (wait.isOn()) {
        Set<String> heard = new HashSet<>();
        wait.until(remote, summary -> unfinished(summary, id, before, heard), terminal());
        List<LostManager> lost = remote.summary().lostManagers();
        lost.forEach(manager -> terminal().err().println(Text.plain(SummaryText.lost(manager))));
        say(
            "Every worker%s has been replaced."
                .formatted(lost.isEmpty() ? "" : " of the other managers"));
      }
    }
    return 0;
  }

  private static List<String> unfinished(
      ClusterSummary summary, String id, Instant before, Set<String> heard) throws IOException {
    // One that was lost earlier is most likely gone for good, and must not fail every deploy.
    for (LostManager lost : summary.lostManagers()) {
      if (lost.lostAt().isAfter(before)) {
        throw new IOException(Text.plain(SummaryText.lost(lost)));
      }
    }
    Set<String> unfinished = new TreeSet<>();
    for (ManagerSummary manager : summary.managers()) {
      ManagerSummary.Restart restart = manager.restart();
      if (restart.id().equals(id)) {
        heard.add(manager.managerId());
        if (!restart.halted().isEmpty()) {
          String halt =
              "the restart has halted on %s, since a new worker of %s failed; see status, or the log there";
          throw new IOException(
              Text.plain(halt.formatted(manager.managerId(), String.join(", ", restart.halted()))));
        }
        unfinished.addAll(restart.rolling());
      } else if (heard.contains(manager.managerId()) && !restart.id().isEmpty()) {
        throw new IOException("a later restart has taken this one's place");
      } else {
        unfinished.add("manager " + manager.managerId());
      }
    }
    return List.copyOf(unfinished);
  }
}
