package dev.queueautoscale.config.check;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.ConnectionConfig;
import dev.queueautoscale.config.WorkloadConfig;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.NearMatches;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.host.launch.Programs;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Reads one connection's queues once, and shows each with its command, warnings and settings. */
record ConnectionCheck(
    Config config, String name, ConnectionConfig connection, CheckReport report) {
  /** Each step of discovery looks at a few thousand keys. */
  private static final int DISCOVERY_STEPS = 20;

  private static final int MOST_LISTED = 20;

  void run() {
    report.line("");
    report.line(
        "connection %s: %s, %s"
            .formatted(name, connection.driver(), connection.store().description()));
    List<WorkloadConfig> workloads =
        config.workloads().stream().filter(each -> each.connection().equals(name)).toList();
    List<String> queues = new ArrayList<>();
    List<String> patterns = new ArrayList<>();
    workloads.forEach(each -> (each.isPattern() ? patterns : queues).addAll(each.queues()));
    Set<String> discovered;
    Map<String, ReadResult> results;
    Map<String, Driver> drivers = config.plugins().drivers();
    NearMatches near;
    try (QueueSource source = connection.open()) {
      discovered = discover(source, patterns);
      queues.addAll(discovered);
      results = queues.isEmpty() ? Map.of() : source.read(queues, Instant.now());
      source.limitations().forEach(text -> report.warning("  ", text));
      // A source may list its queues only now and then.
      Instant later = Instant.now().plus(Duration.ofMinutes(1));
      near =
          results.values().stream().anyMatch(ReadResult.Blind.class::isInstance)
              ? NearMatches.NONE
              : connection
                  .nearMatches(source, drivers.values(), NearMatches.Effort.THOROUGH, later)
                  .without(new OtherConnections(config, name));
    }
    for (WorkloadConfig workload : workloads) {
      List<String> own = workload.queues();
      String kind = workload.kind() == Workload.Kind.QUEUE ? "queue" : "group";
      if (workload.isPattern()) {
        kind = "pattern";
        own = discovered.stream().filter(queue -> Glob.matches(workload.name(), queue)).toList();
        own.forEach(discovered::remove);
      }
      report.line("");
      report.line("  " + kind + " " + workload.name());
      own.forEach(queue -> show(queue, requireNonNull(results.get(queue)), near));
      if (own.isEmpty()) {
        report.line("    no queue has jobs now");
        near.otherPrefix().ifPresent(text -> report.warning("    ", text));
      }
      show(workload, workloads.size() > 1);
    }
    String others =
        near.queues().stream()
            .filter(queue -> !results.containsKey(queue) && !wanted(queue))
            .limit(MOST_LISTED)
            .collect(joining(", "));
    WorkerType workers = requireNonNull(drivers.get(connection.driver())).workers();
    boolean allServed = workers.allQueues().filter(results::containsKey).isPresent();
    if (!others.isEmpty() && workers.isFramework() && !allServed) {
      report.line("");
      report.line("  not scaled: " + others);
    }
  }

  private boolean scaled(String queue) {
    return wanted(queue)
        || config.workloads().stream()
            .anyMatch(each -> each.connection().equals(name) && each.queues().contains(queue));
  }

  private boolean wanted(String queue) {
    return config.catalog().nameFor(name, queue).isPresent();
  }

  private Set<String> discover(QueueSource source, List<String> patterns) {
    Set<String> queues = new TreeSet<>();
    Instant now = Instant.now();
    for (int step = 0; step < DISCOVERY_STEPS && !patterns.isEmpty(); step++) {
      DiscoveryResult found = source.discover(patterns, now);
      found.queues().stream().filter(this::wanted).forEach(queues::add);
      if (found.failure().isPresent()) {
        report.failure("  ", found.failure().get());
        break;
      }
    }
    String unsafe = "the queue '%s' will be left alone, since its name is not safe in a command";
    queues.stream()
        .filter(queue -> !Catalog.harmless(queue))
        .limit(MOST_LISTED)
        .forEach(queue -> report.warning("  ", unsafe.formatted(queue)));
    queues.removeIf(queue -> !Catalog.harmless(queue));
    return queues;
  }

  private void show(String queue, ReadResult result, NearMatches near) {
    if (result instanceof ReadResult.Blind blind) {
      report.failure("    " + queue + ": ", blind.reason());
      return;
    }
    ReadResult.Seen seen = ((ReadResult.Seen) result).given(0);
    QueueReading reading = seen.reading();
    long delayed = reading.hints().delayed();
    long running = reading.inFlight().orElse(0);
    report.line(
        "    %s: %s waiting".formatted(queue, Figures.count(reading.backlog(), "job"))
            + (delayed > 0 ? ", " + delayed + " delayed" : "")
            + (running > 0 ? ", " + running + " running" : "")
            + (reading.paused() ? ", paused" : ""));
    seen.notices().forEach(text -> report.warning("      ", text));
    if (reading.backlog() == 0 && !reading.hasJobs() && delayed == 0) {
      near.missingKeys(queue).ifPresent(text -> report.line("      " + text));
      near.of(queue, this::scaled).ifPresent(text -> report.warning("      ", text));
    }
  }

  private void show(WorkloadConfig workload, boolean amongOthers) {
    if (workload.fleet().isPresent()) {
      new FleetCheck(workload, workload.workload().fleet().orElseThrow(), report).run();
    } else {
      showCommand(workload, amongOthers);
    }
    SettingsText.of(workload.settings(), config.plugins())
        .forEach(line -> report.line("    " + line));
  }

  private void showCommand(WorkloadConfig workload, boolean amongOthers) {
    List<String> queues = workload.isPattern() ? List.of(Placeholder.QUEUE) : workload.queues();
    WorkerCommand command = workload.command().forQueues(queues);
    String program = Programs.find(command).map(Path::toString).orElse("");
    report.line("    command: " + workload.command().shown(queues) + "  # " + program);
    workload.warnings().forEach(text -> report.warning("      ", text));
    if (amongOthers && !workload.command().takesQueue() && sharesItsCommand(workload)) {
      report.warning(
          "      ",
          "other queues have this same command, and it has no {queue}, so its workers can't know which is theirs");
    }
    report.line("    directory: " + command.directory());
    command.user().ifPresent(user -> report.line("    user: " + user.name()));
    if (command.nice() != 0) {
      report.line("    nice: " + command.nice());
    }
    workload
        .command()
        .options()
        .stopSignal()
        .ifPresent(signal -> report.line("    stop_signal: " + signal));
    if (!command.environment().isEmpty()) {
      report.line(
          "    env: " + new TreeSet<>(command.environment().keySet()) + "  # values hidden");
    }
  }

  private boolean sharesItsCommand(WorkloadConfig workload) {
    WorkerCommand command = workload.command().forQueues(List.of());
    return config.workloads().stream()
        .filter(other -> !other.equals(workload) && other.driver().equals(workload.driver()))
        .map(WorkloadConfig::command)
        .anyMatch(other -> !other.takesQueue() && other.forQueues(List.of()).equals(command));
  }
}
