package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Template;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.Trap;
import dev.queueautoscale.drivers.laravel.database.LaravelTables;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import dev.queueautoscale.sql.source.JobTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Joins each declared workload or pattern to its connection and its command. */
final class WorkloadBinder {
  private final Map<String, Section> sections;
  private final Map<String, ConnectionConfig> connections;
  private final Path directory;
  private final SettingsReader settings;
  private final Traps traps;
  private final Map<List<String>, String> servedBy = new HashMap<>();
  private final List<Workload> workloads = new ArrayList<>();
  private final List<Template> templates = new ArrayList<>();
  private final List<Pooling> poolings = new ArrayList<>();

  /** The {@code sections} are all connections, and {@code connections} those without a fault. */
  WorkloadBinder(
      Map<String, Section> sections,
      Map<String, ConnectionConfig> connections,
      Path directory,
      SettingsReader settings,
      Traps traps) {
    this.sections = sections;
    this.connections = connections;
    this.directory = directory;
    this.settings = settings;
    this.traps = traps;
    sections.values().forEach(CommandReader::skip);
  }

  void bind(WorkloadsReader.Declared declared) {
    Section section = declared.section();
    CommandReader.skip(section);
    Section shared = sections.get(declared.connection());
    if (shared == null) {
      if (!sections.isEmpty()) {
        section
            .get("connection")
            .required("connection: " + sections.keySet().iterator().next())
            .parsed("one of " + String.join(", ", sections.keySet()), name -> Optional.empty());
      }
      return;
    }
    for (String queue : declared.queues()) {
      String other = servedBy.putIfAbsent(List.of(declared.connection(), queue), declared.name());
      if (other != null) {
        section.problem(
            "has the queue '"
                + queue
                + "', which '"
                + other
                + "' already serves; keep it in one place");
      }
    }
    Optional<ConnectionConfig> connection =
        Optional.ofNullable(connections.get(declared.connection()));
    new CommandReader(section, shared, directory)
        .read(
            "command",
            connection.map(ConnectionConfig::driver).orElse(Driver.COMMAND),
            declared.queues())
        .ifPresent(
            command ->
                connection.ifPresent(
                    usable ->
                        bind(
                            declared,
                            usable,
                            command,
                            CommandReader.either(section, shared, "command"))));
  }

  Catalog catalog(List<String> excluded, int mostDiscovered) {
    return new Catalog(workloads, templates, excluded, mostDiscovered);
  }

  List<Pooling> poolings() {
    return poolings;
  }

  private void bind(
      WorkloadsReader.Declared declared,
      ConnectionConfig connection,
      CommandTemplate command,
      Value written) {
    List<Trap> found =
        traps.of(connection.driver(), command.forQueues(declared.queues()), declared.settings());
    found.stream().filter(Trap::losesJobs).forEach(trap -> written.problem(trap.text()));
    poolings.add(
        new Pooling(
            declared.name(),
            declared.connection(),
            declared.queues(),
            declared.settings(),
            command,
            found));
    String driver = Names.of(connection.driver());
    if (!declared.isPattern()) {
      workloads.add(
          new Workload(
              declared.name(),
              declared.kind(),
              declared.connection(),
              driver,
              declared.queues(),
              declared.settings(),
              command.forQueues(declared.queues())));
    } else if (!canList(connection)) {
      declared
          .section()
          .problem("is a pattern, but its connection can't list queues; name each queue");
    } else if (!command.takesQueue()) {
      written.problem(
          "must have {queue} in it or in env, so that a worker of '"
              + declared.name()
              + "' knows its queue");
    } else {
      // The lambda outlives the file, so it must not hold on to a section.
      String name = declared.connection();
      WorkloadSettings inherited = declared.settings();
      SettingsReader reader = settings;
      templates.add(
          new Template(
              name,
              declared.name(),
              sections.size() > 1 ? name + "/" : "",
              queue ->
                  new Workload(
                      queue,
                      Workload.Kind.QUEUE,
                      name,
                      driver,
                      List.of(queue),
                      reader.ownCopy(inherited),
                      command.forQueues(List.of(queue)))));
    }
  }

  private static boolean canList(ConnectionConfig connection) {
    if (connection instanceof ConnectionConfig.Sql sql) {
      return sql.query() instanceof LaravelTables
          || (sql.query() instanceof JobTable table && table.queue().isPresent());
    }
    return connection instanceof ConnectionConfig.Redis;
  }
}
