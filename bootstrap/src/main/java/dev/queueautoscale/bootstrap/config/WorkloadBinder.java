package dev.queueautoscale.bootstrap.config;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.bootstrap.config.WorkloadsReader.Declared;
import dev.queueautoscale.bootstrap.input.Names;
import dev.queueautoscale.bootstrap.yaml.Section;
import dev.queueautoscale.bootstrap.yaml.Value;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Joins each declared workload to its connection and its command. */
final class WorkloadBinder {
  private final Map<String, Section> sections;
  private final Map<String, ConnectionConfig> connections;
  private final Path directory;
  private final Map<List<String>, String> servedBy = new HashMap<>();
  private final List<Workload> workloads = new ArrayList<>();
  private final Map<String, String> commandsAsWritten = new HashMap<>();

  /** The {@code sections} are all connections, and {@code connections} those without a fault. */
  WorkloadBinder(
      Map<String, Section> sections, Map<String, ConnectionConfig> connections, Path directory) {
    this.sections = sections;
    this.connections = connections;
    this.directory = directory;
    sections.values().forEach(CommandReader::skip);
  }

  void bind(Declared declared) {
    CommandReader.skip(declared.section());
    connectionOf(declared.section())
        .ifPresent(
            name -> {
              for (String queue : declared.queues()) {
                String other = servedBy.putIfAbsent(List.of(name, queue), declared.name());
                if (other != null) {
                  declared
                      .section()
                      .problem(
                          "has the queue '"
                              + queue
                              + "', which '"
                              + other
                              + "' already serves; keep it in one place");
                }
              }
              Optional<CommandReader.Read> command =
                  CommandReader.read(
                      declared.section(),
                      requireNonNull(sections.get(name)),
                      declared.queues(),
                      directory);
              ConnectionConfig connection = connections.get(name);
              if (command.isPresent() && connection != null) {
                workloads.add(
                    new Workload(
                        declared.name(),
                        declared.kind(),
                        name,
                        Names.of(connection.driver()),
                        declared.queues(),
                        declared.settings(),
                        command.get().command()));
                commandsAsWritten.put(declared.name(), command.get().asWritten());
              }
            });
  }

  List<Workload> workloads() {
    return workloads;
  }

  Map<String, String> commandsAsWritten() {
    return commandsAsWritten;
  }

  private Optional<String> connectionOf(Section workload) {
    Value value = workload.get("connection");
    if (sections.isEmpty()) {
      return Optional.empty();
    }
    if (!value.isSet() && sections.size() == 1) {
      return sections.keySet().stream().findFirst();
    }
    return value
        .required("connection: " + sections.keySet().iterator().next())
        .parsed(
            "one of " + String.join(", ", sections.keySet()),
            name -> Optional.of(name).filter(sections::containsKey));
  }
}
