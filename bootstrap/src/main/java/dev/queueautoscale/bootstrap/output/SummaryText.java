package dev.queueautoscale.bootstrap.output;

import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.LostManager;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.MemberSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The cluster summary for people. */
public final class SummaryText {
  private static final String UNKNOWN = "?";

  private SummaryText() {}

  public static String of(ClusterSummary summary, boolean withSignal) {
    StringBuilder text = new StringBuilder(headline(summary));
    text.append(withSignal ? signal(summary.scaleSignal()) : "");
    text.append("\n" + workloads(summary) + "\n" + managers(summary));
    List<String> warnings = warnings(summary);
    text.append(warnings.isEmpty() ? "" : "\n" + Text.lines(warnings));
    return text.toString();
  }

  private static String headline(ClusterSummary summary) {
    return "%s: %s running, %s wanted, room for %s (as of %s)\n"
        .formatted(
            summary.clusterId(),
            Figures.count(summary.totalWorkers(), "worker"),
            summary.requiredWorkers(),
            summary.totalWorkerCapacity(),
            time(summary.generatedAt()));
  }

  private static String signal(ScaleSignal signal) {
    String action = signal.action().name().toLowerCase(Locale.ROOT);
    return "Hosts: %s, %s recommended of %s (%s)\n"
        .formatted(action, signal.recommendedHosts(), signal.currentHosts(), signal.reason());
  }

  private static String workloads(ClusterSummary summary) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of("WORKLOAD", "SLA", "BACKLOG", "OLDEST", "WORKERS", "TARGET", "MIN-MAX", "WHY"));
    for (WorkloadSummary each : summary.workloads()) {
      rows.add(
          List.of(
              each.name(),
              sla(each),
              each.pending().map(String::valueOf).orElse(UNKNOWN),
              each.oldestJobAge().map(Seconds::text).orElse(UNKNOWN),
              each.sizeUnknown() ? UNKNOWN : workers(each.currentWorkers(), each.drainingWorkers()),
              each.sizeUnknown() ? UNKNOWN : String.valueOf(each.targetWorkers()),
              each.workerMin() + "-" + each.workerMax(),
              each.reason()));
      each.members().forEach(member -> rows.add(row(member)));
    }
    return Text.table(rows);
  }

  private static List<String> row(MemberSummary member) {
    String backlog = member.pending().map(String::valueOf).orElse(UNKNOWN);
    String oldest = member.oldestJobAge().map(Seconds::text).orElse(UNKNOWN);
    return List.of("- " + member.queue(), "", backlog, oldest, "", "", "", "");
  }

  /** That of a workload which the leader's config lacks is not known. */
  private static String sla(WorkloadSummary workload) {
    double seconds = workload.slaTargetSeconds();
    return seconds > 0 ? Text.number(seconds) + " s " + Names.of(workload.slaState()) : UNKNOWN;
  }

  private static String managers(ClusterSummary summary) {
    List<List<String>> rows = new ArrayList<>();
    rows.add(List.of("MANAGER", "HOST", "ROLE", "WORKERS", "CAPACITY", "CPU", "MEMORY", "VERSION"));
    for (ManagerSummary each : summary.managers()) {
      String role = each.isLeader() ? "leader" : "follower";
      rows.add(
          List.of(
              each.managerId(),
              each.host() + (each.labels().isEmpty() ? "" : " [" + listed(each.labels()) + "]"),
              each.leaving() ? "leaving" : role,
              workers(each.totalWorkers(), each.drainingWorkers()),
              each.maxWorkers() + " by " + each.capacityLimiter().name().toLowerCase(Locale.ROOT),
              share(each.cpuPercent(), each.cpuCores().map(Text::number)),
              share(each.memoryPercent(), each.memoryTotalMb().map(mb -> Math.round(mb) + " MB")),
              each.packageVersion()));
    }
    return Text.table(rows);
  }

  private static List<String> warnings(ClusterSummary summary) {
    List<String> warnings = new ArrayList<>();
    summary.lostManagers().forEach(manager -> warnings.add(lost(manager)));
    if (summary.takingTurns()) {
      warnings.add(
          "The minimums and a worker for each workload with jobs don't fit, so they take turns.");
    }
    summary.workloads().forEach(workload -> warnAbout(workload, warnings));
    summary.managers().forEach(manager -> warnAbout(manager, warnings));
    return warnings;
  }

  private static void warnAbout(WorkloadSummary workload, List<String> warnings) {
    String name = workload.name();
    if (workload.paused()) {
      warnings.add(name + " is paused until resume.");
    }
    workload.pin().ifPresent(pin -> warnings.add(name + " is pinned " + pin(pin) + "."));
    workload.sourceError().ifPresent(error -> warnings.add(name + " can't be read: " + error));
    workload.workerTroubles().forEach(trouble -> warnings.addAll(lines(name + ": ", trouble)));
    workload
        .saturation()
        .ifPresent(
            finding -> warnings.add(name + " gains nothing from more workers: " + finding + "."));
    workload.notices().forEach(notice -> warnings.add(name + ": " + notice));
    long failures = Math.round(workload.failuresPerMinute().orElse(0.0));
    if (failures > 0) {
      warnings.add(
          "%s had %s in the last minute%s."
              .formatted(
                  name,
                  Figures.count(failures, "failure"),
                  workload.failureSurge() ? ", a surge that more workers won't mend" : ""));
    }
    workload.unserved().ifPresent(why -> warnings.add(name + " has no worker: " + why + "."));
    if (workload.crash().isPresent()) {
      warnings.add(
          "%s has workers that keep crashing on %s; the last one %s."
              .formatted(name, listed(workload.crashingOn()), workload.crash().get().cause()));
      workload.crash().get().lastOutput().forEach(line -> warnings.add("  | " + line));
    }
  }

  private static void warnAbout(ManagerSummary manager, List<String> warnings) {
    String id = manager.managerId();
    String rolling = listed(manager.restart().rolling());
    String halted = listed(manager.restart().halted());
    String unsized = listed(manager.unsizedWorkloads());
    if (!rolling.isEmpty()) {
      warnings.add(id + " is restarting " + rolling + ".");
    }
    if (!halted.isEmpty()) {
      warnings.add(id + " has halted the restart of " + halted + ", since a new worker failed.");
    }
    if (manager.configDiffers()) {
      warnings.add(
          id + " has a config that differs from the leader's; the leader's sizing applies.");
    }
    if (!unsized.isEmpty()) {
      warnings.add(
          unsized + " of " + id + " will not scale until a manager with that config leads.");
    }
  }

  public static List<String> lines(String start, Trouble trouble) {
    return Stream.concat(
            Stream.of(start + trouble.text()),
            trouble.lastOutput().stream().map(line -> "  | " + line))
        .toList();
  }

  public static String lost(LostManager lost) {
    return "%s fell silent at %s, and may still have workers of %s."
        .formatted(lost.managerId(), time(lost.lostAt()), listed(lost.workloads()));
  }

  public static String pin(Pin pin) {
    String workers = Figures.count(pin.workers(), "worker");
    return (pin.atMost() ? "at most " : "at ") + workers + " until " + time(pin.until());
  }

  private static String workers(int running, int draining) {
    return running + (draining > 0 ? " +" + draining + " draining" : "");
  }

  private static String share(Optional<Double> percent, Optional<String> whole) {
    return percent.map(used -> Math.round(used) + "% of " + whole.orElseThrow()).orElse(UNKNOWN);
  }

  private static String listed(List<String> names) {
    return String.join(", ", names);
  }

  private static Instant time(Instant at) {
    return at.truncatedTo(ChronoUnit.SECONDS);
  }
}
