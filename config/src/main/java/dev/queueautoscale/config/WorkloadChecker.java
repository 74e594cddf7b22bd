package dev.queueautoscale.config;

import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.CommandTemplate;
import dev.queueautoscale.host.launch.Accounts;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Checks that each workload or pattern can be run on its connection, with its command.
 *
 * @param sections all connections, of which {@code connections} are those without a fault
 */
record WorkloadChecker(
    Map<String, Section> sections,
    Map<String, ConnectionConfig> connections,
    Path directory,
    Map<String, String> environment,
    Accounts accounts,
    FleetReader fleets) {
  private static String unlisted(ConnectionConfig connection) {
    return "is a pattern, but its connection can't list queues; name each queue"
        + connection.store().keyToListQueues().map(", or set "::concat).orElse("");
  }

  /** Gives back those whose command and connection are usable, each with its whole command. */
  List<WorkloadConfig> check(Map<Section, WorkloadConfig> declared) {
    Map<List<String>, String> servedBy = new HashMap<>();
    List<WorkloadConfig> usable = new ArrayList<>();
    Map<List<Object>, String> scaledBy = new HashMap<>();
    declared.forEach(
        (block, workload) ->
            check(workload, block, servedBy)
                .filter(checked -> hasItsOwnFleet(checked, block, scaledBy))
                .ifPresent(usable::add));
    return usable;
  }

  private static boolean hasItsOwnFleet(
      WorkloadConfig workload, Section block, Map<List<Object>, String> scaledBy) {
    Optional<RemoteFleet> fleet =
        workload.fleet().flatMap(any -> workload.workload().fleet()).filter(it -> !it.advised());
    Optional<String> other =
        fleet.map(it -> scaledBy.putIfAbsent(List.of(it.platform(), it.name()), workload.name()));
    other.ifPresent(
        name ->
            block.problem(
                "has the same fleet as '%s'; put {queue} in it, or make the two one group"
                    .formatted(name)));
    return other.isEmpty();
  }

  private Optional<WorkloadConfig> checkFleet(WorkloadConfig workload, CommandReader reader) {
    Optional<FleetTemplate> fleet = fleets.read(reader, workload.command().workers());
    ConnectionConfig connection = connections.get(workload.connection());
    if (fleet.isEmpty() || connection == null) {
      return Optional.empty();
    }
    if (workload.isPattern() && !connection.store().listsQueues()) {
      reader.workload().problem(unlisted(connection));
    } else if (workload.isPattern() && !fleet.get().takesName()) {
      reader
          .value(Keys.FLEET)
          .problem(
              "must have {queue} in it, so that each queue of '%s' has its own"
                  .formatted(workload.name()));
    }
    return Optional.of(workload.runBy(fleet.get()));
  }

  private Optional<WorkloadConfig> check(
      WorkloadConfig workload, Section block, Map<List<String>, String> servedBy) {
    Section shared = sections.get(workload.connection());
    if (shared == null) {
      if (!sections.isEmpty()) {
        List<String> names = List.copyOf(sections.keySet());
        block.find(Keys.CONNECTION.required(names.get(0)));
        block
            .value(Keys.CONNECTION)
            .parsed("one of " + String.join(", ", names), name -> Optional.empty());
      }
      return Optional.empty();
    }
    for (String queue : workload.queues()) {
      String other = servedBy.putIfAbsent(List.of(workload.connection(), queue), workload.name());
      if (other != null) {
        block.problem(
            "has the queue '%s', which '%s' already serves; keep it in one place"
                .formatted(queue, other));
      }
    }
    CommandReader reader = new CommandReader(block, shared, directory);
    return FleetReader.applies(reader)
        ? checkFleet(workload, reader)
        : checkCommand(workload, reader);
  }

  private Optional<WorkloadConfig> checkCommand(WorkloadConfig workload, CommandReader reader) {
    Section block = reader.workload();
    Optional<CommandTemplate> command =
        reader.read(Keys.COMMAND, workload.command().workers(), workload.queues(), accounts);
    ConnectionConfig connection = connections.get(workload.connection());
    if (command.isEmpty() || connection == null) {
      return Optional.empty();
    }
    Value written = reader.value(Keys.COMMAND);
    List<String> warnings = new ArrayList<>();
    WorkerCommand worker = command.get().forQueues(workload.queues());
    Map<String, String> variables = new HashMap<>(environment);
    variables.putAll(worker.environment());
    CommandCheck check =
        new CommandCheck(
            worker,
            command.get().asWritten(),
            workload.settings(),
            variables,
            warnings::add,
            written::problem);
    command.get().workers().check(check);
    connection.store().check(check);
    List<String> served = command.get().workers().queuesNamed(check.app());
    Optional<String> unserved =
        workload.queues().stream().filter(queue -> !served.contains(queue)).findFirst();
    // A variable of the shell may stand for any queue.
    if (!served.isEmpty()
        && unserved.isPresent()
        && served.stream().noneMatch(queue -> queue.matches(".*[$`%].*"))) {
      written.problem(
          "serves %s, so the workers of '%s' would never take a job of '%s'; give it {queue} as its queue"
              .formatted(String.join(", ", served), workload.name(), unserved.get()));
    }
    UnsafeWrappers.check(check, command.get().workers());
    if (workload.isPattern() && !connection.store().listsQueues()) {
      block.problem(unlisted(connection));
    } else if (workload.isPattern() && !command.get().takesQueue()) {
      written.problem(
          "must have {queue} in it or in env, so that a worker of '%s' knows its queue"
              .formatted(workload.name()));
    }
    return Optional.of(workload.with(command.get(), warnings));
  }
}
