package dev.queueautoscale.config.init;

import static java.util.Objects.requireNonNull;
import static java.util.function.Predicate.not;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.importing.ConfigText;
import dev.queueautoscale.drivers.api.importing.ImportedPool;
import dev.queueautoscale.drivers.api.importing.Program;
import dev.queueautoscale.drivers.api.importing.Store;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** Writes a {@link DistinctPools} as YAML that a person would keep. */
final class ConfigWriter {
  private static final String DEFAULTS =
      """

      sla_defaults:
        # The SLA is a budget: to save workers, jobs will wait for part of it, typically a tenth
        # to a half. Lower it where jobs should start sooner.
        sla: {target_seconds: 30}
        # max protects whatever the workers share, such as a database.
        workers: {min: 0, max: %d}"""
          .formatted(DistinctPools.DEFAULT_MAX);

  private final Surroundings context;
  private final SafeValues safe;
  private final Map<String, Driver> drivers;
  private final Path configDirectory;

  private final List<String> connections = new ArrayList<>();
  private final List<String> queues = new ArrayList<>();
  private final List<String> groups = new ArrayList<>();
  private final Set<String> connectionNames = new HashSet<>();
  private final Set<String> workloadNames = new HashSet<>();

  ConfigWriter(
      Surroundings context, SafeValues safe, Map<String, Driver> drivers, Path configDirectory) {
    this.context = context;
    this.safe = safe;
    this.drivers = drivers;
    this.configDirectory = configDirectory;
  }

  String text(DistinctPools plan) {
    Map<DistinctPools.Place, List<ImportedPool>> places = new LinkedHashMap<>();
    for (ImportedPool pool : plan.pools()) {
      places
          .computeIfAbsent(DistinctPools.Place.of(pool, context), any -> new ArrayList<>())
          .add(pool);
      // First, so that a secret is known by the name that the program gives it.
      environment(pool.program());
    }
    places.values().forEach(pools -> connection(pools, places.size() > 1));
    Program first = plan.pools().get(0).program();
    List<String> lines =
        new ArrayList<>(List.of("app: " + quoted(AppDirectory.appName(first.directory()))));
    section(lines, "connections", connections);
    lines.add(DEFAULTS);
    section(lines, "queues", queues);
    section(lines, "groups", groups);
    for (String total : plan.totalWorkers().stream().toList()) {
      section(
          lines,
          "limits",
          List.of(
              "# As many as could run before.",
              "max_total_workers: " + quoted(safe.text(total, first))));
    }
    if (!context.notes().isEmpty()) {
      lines.addAll(List.of("", "# To review:"));
      context.notes().forEach(note -> lines.add("# - " + note.replaceAll("\\p{Z}|\\p{C}", " ")));
    }
    return String.join("\n", lines) + "\n";
  }

  private void connection(List<ImportedPool> pools, boolean several) {
    ImportedPool first = pools.get(0);
    Store store = first.store();
    String name = unique(several ? store.driver() : "main", connectionNames);
    List<String> lines = new ArrayList<>(List.of("driver: " + store.driver()));
    store.keys().forEach((key, text) -> storeKey(key, text, first).ifPresent(lines::add));
    Path directory = first.program().directory();
    if (!directory.equals(configDirectory) || AppDirectory.isBehindLink(directory)) {
      lines.add("directory: " + quoted(ConfigText.literal(directory.toString())));
    }
    List<List<List<String>>> workers = pools.stream().map(pool -> worker(pool.program())).toList();
    List<List<String>> shared = new ArrayList<>(workers.get(0));
    workers.forEach(shared::retainAll);
    shared.forEach(lines::addAll);
    block(connections, name, lines);
    for (int at = 0; at < pools.size(); at++) {
      List<String> own = new ArrayList<>(several ? List.of("connection: " + name) : List.of());
      own.addAll(sizing(pools.get(at)));
      workers.get(at).stream().filter(not(shared::contains)).forEach(own::addAll);
      workload(pools.get(at), own);
    }
  }

  /** Absent if the driver has no such key. */
  private Optional<String> storeKey(String key, String text, ImportedPool pool) {
    String name = key.replace(Store.LIST, "");
    if (requireNonNull(drivers.get(pool.store().driver())).keys().stream()
        .noneMatch(known -> known.name().equals(name))) {
      return Optional.empty();
    }
    if (key.endsWith(Store.LIST)) {
      return Optional.of(name + ": " + text);
    }
    return Optional.of(
        name
            + ": "
            + quoted(
                key.equals(Store.PASSWORD)
                    ? safe.password(text, pool.program())
                    : safe.text(text, pool.program())));
  }

  /** The lines of each key that may stand on a connection or on a workload. */
  private List<List<String>> worker(Program program) {
    List<List<String>> keys = new ArrayList<>();
    keys.add(List.of("command: " + list(safe.command(program))));
    Program.Launch launch = program.launch();
    launch.user().ifPresent(user -> keys.add(List.of("user: " + quoted(safe.text(user, program)))));
    launch.nice().ifPresent(nice -> keys.add(List.of("nice: " + quoted(safe.text(nice, program)))));
    launch.stopSignal().ifPresent(signal -> keys.add(List.of("stop_signal: " + signal)));
    if (!program.environment().isEmpty()) {
      keys.add(environment(program));
    }
    return keys;
  }

  private List<String> environment(Program program) {
    List<String> lines = new ArrayList<>(List.of("env:"));
    program
        .environment()
        .forEach(
            (name, text) ->
                lines.add("  " + quoted(name) + ": " + quoted(safe.variable(name, text, program))));
    return lines;
  }

  private List<String> sizing(ImportedPool pool) {
    List<String> lines = new ArrayList<>();
    Function<String, String> number = text -> inBraces(safe.text(text, pool.program()));
    pool.slaSeconds()
        .map(number)
        .ifPresent(seconds -> lines.add("sla: {target_seconds: " + seconds + "}"));
    List<String> bounds = new ArrayList<>();
    pool.size().min().map(number).ifPresent(min -> bounds.add("min: " + min));
    pool.size().max().map(number).ifPresent(max -> bounds.add("max: " + max));
    if (!bounds.isEmpty()) {
      lines.add("workers: {" + String.join(", ", bounds) + "}");
    }
    return lines;
  }

  /** Only a group can have a variable for a queue, or a name other than its queue's. */
  private void workload(ImportedPool pool, List<String> lines) {
    List<String> members =
        pool.queues().stream().map(queue -> safe.text(queue, pool.program())).toList();
    String only = members.get(0);
    if (members.size() == 1 && !only.contains("${") && workloadNames.add(only)) {
      if (only.equals(ImportedPool.ANY_QUEUE)) {
        queues.add(
            "# Any other queue, as it turns up. Remove this if another app shares the store.");
      }
      block(queues, only, lines);
      return;
    }
    String name = pool.program().origin().name();
    if (members.size() == 1) {
      name = context.variables(pool.program()).value(pool.queues().get(0));
    }
    lines.add(0, "queues: " + list(members));
    block(groups, unique(name.isEmpty() ? "workers" : name, workloadNames), lines);
  }

  private static void section(List<String> out, String name, List<String> lines) {
    if (!lines.isEmpty()) {
      out.add("");
      block(out, name, lines);
    }
  }

  private static void block(List<String> out, String name, List<String> lines) {
    out.add(quoted(name) + (lines.isEmpty() ? ": {}" : ":"));
    lines.forEach(line -> out.add("  " + line));
  }

  private static String unique(String wanted, Set<String> taken) {
    String name = wanted;
    for (int number = 2; !taken.add(name); number++) {
      name = wanted + "-" + number;
    }
    return name;
  }

  private static String list(List<String> items) {
    return items.stream().map(ConfigWriter::inBraces).toList().toString();
  }

  private static String quoted(String text) {
    return text.matches("\\$\\{\\w+}") ? text : inBraces(text);
  }

  /** JSON's quoting is YAML's too. */
  private static String inBraces(String text) {
    return text.matches("(?!(?i:null)$)(-{0,2}[\\w/][\\w./=-]*)")
        ? text
        : TextNode.valueOf(text).toString();
  }
}
