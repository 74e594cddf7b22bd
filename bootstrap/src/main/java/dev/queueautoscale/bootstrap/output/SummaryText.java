package dev.queueautoscale.bootstrap.output;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.LostManager;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The cluster summary for people. */
public final class SummaryText {
  private static final String UNKNOWN = "?";

  private SummaryText() {}

  public static String of(ClusterSummary summary, boolean withSignal) {
    StringBuilder text = new StringBuilder();
    text.append(summary.clusterId())
        .append(": ")
        .append(Figures.count(summary.totalWorkers(), "worker"))
        .append(" running, ")
        .append(summary.requiredWorkers())
        .append(" wanted, room for ")
        .append(summary.totalWorkerCapacity())
        .append(" (as of ")
        .append(summary.generatedAt().truncatedTo(ChronoUnit.SECONDS))
        .append(")\n");
    if (withSignal) {
      ScaleSignal signal = summary.scaleSignal();
      text.append("Hosts: ")
          .append(signal.action().name().toLowerCase(Locale.ROOT))
          .append(", ")
          .append(signal.recommendedHosts())
          .append(" recommended of ")
          .append(signal.currentHosts())
          .append(" (")
          .append(signal.reason())
          .append(")\n");
    }
    text.append('\n').append(workloads(summary)).append('\n').append(managers(summary));
    List<String> warnings = warnings(summary);
    return text
        + (warnings.isEmpty()
            ? ""
            : warnings.stream().map(Text::plain).collect(joining("\n", "\n", "\n")));
  }

  private static String workloads(ClusterSummary summary) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of("WORKLOAD", "SLA", "BACKLOG", "OLDEST", "WORKERS", "TARGET", "MIN-MAX", "WHY"));
    for (WorkloadSummary each : summary.workloads()) {
      rows.add(
          List.of(
              each.name(),
              Text.number(each.slaTargetSeconds()) + " s " + Names.of(each.slaState()),
              each.pending().map(String::valueOf).orElse(UNKNOWN),
              each.oldestJobAge().map(age -> Seconds.text(age)).orElse(UNKNOWN),
              workers(each.currentWorkers(), each.drainingWorkers()),
              String.valueOf(each.targetWorkers()),
              each.workerMin() + "-" + each.workerMax(),
              each.reason()));
    }
    return Text.table(rows);
  }

  private static String managers(ClusterSummary summary) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("MANAGER", "HOST", "ROLE", "WORKERS", "CAPACITY", "CPU", "MEMORY", "VERSION"));
    for (ManagerSummary each : summary.managers()) {
      String role = each.isLeader() ? "leader" : "follower";
      rows.add(
          List.of(
              each.managerId(),
              each.host(),
              each.leaving() ? "leaving" : role,
              workers(each.totalWorkers(), each.drainingWorkers()),
              each.maxWorkers() + " by " + each.capacityLimiter().name().toLowerCase(Locale.ROOT),
              each.cpuPercent()
                  .map(
                      percent ->
                          Math.round(percent)
                              + "% of "
                              + Text.number(each.cpuCores().orElseThrow()))
                  .orElse(UNKNOWN),
              each.memoryPercent()
                  .map(
                      percent ->
                          Math.round(percent)
                              + "% of "
                              + Math.round(each.memoryTotalMb().orElseThrow())
                              + " MB")
                  .orElse(UNKNOWN),
              each.packageVersion()));
    }
    return Text.table(rows);
  }

  private static List<String> warnings(ClusterSummary summary) {
    List<String> warnings = new ArrayList<>();
    summary.lostManagers().forEach(manager -> warnings.add(lost(manager)));
    if (summary.takingTurns()) {
      warnings.add(
          "The minimums don't fit: workloads with waiting jobs come first and take turns.");
    }
    for (WorkloadSummary each : summary.workloads()) {
      if (each.paused()) {
        warnings.add(each.name() + " is paused until resume.");
      }
      each.pin().ifPresent(pin -> warnings.add(each.name() + " is pinned " + pin(pin) + "."));
      each.sourceError().ifPresent(error -> warnings.add(each.name() + " can't be read: " + error));
      each.crash()
          .ifPresent(
              crash -> {
                warnings.add(
                    each.name()
                        + " has workers that keep crashing on "
                        + String.join(", ", each.crashingOn())
                        + "; the last one "
                        + crash.cause()
                        + ".");
                crash.lastOutput().forEach(line -> warnings.add("  | " + line));
              });
    }
    for (ManagerSummary each : summary.managers()) {
      if (!each.restart().rolling().isEmpty()) {
        warnings.add(
            each.managerId()
                + " is restarting "
                + String.join(", ", each.restart().rolling())
                + ".");
      }
      if (!each.restart().halted().isEmpty()) {
        warnings.add(
            each.managerId()
                + " has halted the restart of "
                + String.join(", ", each.restart().halted())
                + ", since a new worker failed.");
      }
    }
    summary.managers().stream()
        .filter(ManagerSummary::configDiffers)
        .forEach(
            each ->
                warnings.add(
                    each.managerId()
                        + " has a config that differs from the leader's; the leader's sizing applies."));
    summary.managers().stream()
        .filter(each -> !each.unsizedWorkloads().isEmpty())
        .forEach(
            each ->
                warnings.add(
                    String.join(", ", each.unsizedWorkloads())
                        + " of "
                        + each.managerId()
                        + " will not scale until a manager with that config leads."));
    return warnings;
  }

  public static String lost(LostManager lost) {
    return lost.managerId()
        + " fell silent at "
        + lost.lostAt().truncatedTo(ChronoUnit.SECONDS)
        + ", and may still have workers of "
        + String.join(", ", lost.workloads())
        + ".";
  }

  public static String pin(Pin pin) {
    return "at "
        + (pin.atMost() ? "most " : "")
        + Figures.count(pin.workers(), "worker")
        + " until "
        + pin.until().truncatedTo(ChronoUnit.SECONDS);
  }

  private static String workers(int running, int draining) {
    return running + (draining > 0 ? " +" + draining + " draining" : "");
  }
}
