package dev.queueautoscale.bootstrap.cli;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.LostManager;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.bootstrap.output.SummaryText;
import dev.queueautoscale.bootstrap.remote.Remote;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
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
  private static final int MOST_LISTED = 20;

  @Mixin private WaitOptions wait = new WaitOptions();

  @Override
  public Integer call() throws IOException {
    try (Remote remote = cli().remote()) {
      // Fails, with the reason, if no manager is there to do it.
      ClusterSummary first = remote.summary();
      List<String> local =
          first.workloads().stream()
              .filter(each -> each.fleet().isEmpty())
              .map(WorkloadSummary::name)
              .toList();
      Optional<String> leftOut = Cli.leftOut(Optional.of(first));
      require(
          leftOut.isEmpty() || !local.isEmpty(),
          "there is nothing to restart: " + leftOut.orElse(""));
      leftOut.ifPresent(this::warn);
      String id = UUID.randomUUID().toString();
      remote.order((controls, now) -> controls.restarting(id));
      say("Restarting.");
      if (wait.isOn()) {
        Set<String> heard = new HashSet<>();
        Set<String> untried = new TreeSet<>(local);
        wait.until(
            remote,
            summary -> {
              summary.workloads().stream()
                  .filter(each -> each.currentWorkers() > 0)
                  .forEach(each -> untried.remove(each.name()));
              return unfinished(summary, id, first.generatedAt(), heard);
            },
            terminal());
        List<LostManager> lost = remote.summary().lostManagers();
        lost.forEach(manager -> terminal().err().println(Text.plain(SummaryText.lost(manager))));
        if (untried.size() == local.size()) {
          say(
              "No worker was running, so nothing was replaced, and nothing was tried on the new release.");
        } else {
          say(
              "Every worker%s has been replaced."
                  .formatted(lost.isEmpty() ? "" : " of the other managers"));
          if (!untried.isEmpty()) {
            say(
                "Not tried, since they had no workers: "
                    + untried.stream().limit(MOST_LISTED).collect(joining(", "))
                    + (untried.size() > MOST_LISTED ? " and others." : "."));
          }
        }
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
          throw new IOException(halt(manager, summary));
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

  private static String halt(ManagerSummary manager, ClusterSummary summary) {
    List<String> lines = new ArrayList<>();
    lines.add(
        "the restart has halted on %s, since a new worker of %s failed"
            .formatted(manager.managerId(), String.join(", ", manager.restart().halted())));
    for (WorkloadSummary workload : summary.workloads()) {
      workload.workerTroubles().stream()
          .filter(trouble -> trouble.kind() == Trouble.Kind.RESTART_HALTED)
          .findFirst()
          .ifPresent(trouble -> lines.addAll(SummaryText.lines(workload.name() + ": ", trouble)));
    }
    return Text.lines(lines).stripTrailing();
  }
}
