package dev.queueautoscale.config;

import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.Habits;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads {@code queues} and {@code groups}, and adds a pattern for each connection whose queues are
 * all to be discovered.
 */
final class WorkloadsReader {
  static final int MOST_QUEUES = 10_000;
  private static final Pattern NAME = Pattern.compile("[^\\p{Cc}]{1,200}");
  private static final String A_NAME =
      "a name of 1 to 200 characters, none of them a control character";

  /**
   * A workload or a pattern as far as sizing needs it, and the block that has the rest.
   *
   * @param connection empty if the config leaves it in doubt
   */
  record Declared(
      String name,
      Workload.Kind kind,
      List<String> queues,
      String connection,
      WorkloadSettings settings,
      Section section) {
    boolean isPattern() {
      return kind == Workload.Kind.QUEUE && Glob.isPattern(name);
    }
  }

  private final Section root;
  private final Map<String, Section> connections;
  private final SettingsReader reader;
  private final WorkloadSettings defaults;

  WorkloadsReader(Section root, Map<String, Section> connections, SettingsReader reader) {
    this.root = root;
    this.connections = connections;
    this.reader = reader;
    this.defaults = reader.defaults(root);
  }

  WorkloadSettings defaults() {
    return defaults;
  }

  List<Declared> read() {
    Map<String, Section> queues = root.block("queues").namedBlocks();
    Map<String, Section> groups = root.block("groups").namedBlocks();
    if (queues.size() + groups.size() > MOST_QUEUES) {
      root.problem("may have at most " + MOST_QUEUES + " queues and groups");
      Stream.concat(queues.values().stream(), groups.values().stream()).forEach(Section::skipAll);
      return List.of();
    }
    List<Declared> declared = new ArrayList<>();
    queues.forEach(
        (name, section) ->
            declared.add(
                declare(name, Workload.Kind.QUEUE, List.of(name), connectionOf(section), section)));
    groups.forEach(
        (name, section) -> {
          if (queues.containsKey(name)) {
            section.problem("has the name of a queue; give the group another");
            section.skipAll();
          } else {
            declared.add(
                declare(
                    name, Workload.Kind.GROUP, members(section), connectionOf(section), section));
          }
        });
    declared.stream()
        .filter(each -> !NAME.matcher(each.name()).matches())
        .forEach(each -> each.section().problem("must have " + A_NAME));
    List<Declared> written = List.copyOf(declared);
    connections.forEach(
        (name, connection) -> {
          if (discoversAll(name, connection, written)) {
            declared.add(declare("*", Workload.Kind.QUEUE, List.of("*"), name, connection.blank()));
          }
        });
    return declared;
  }

  List<String> excluded() {
    return root.get("excluded").list("excluded: [\"legacy-*\"]").stream()
        .flatMap(item -> item.text().stream())
        .toList();
  }

  /**
   * Whoever lists queues may share the store with another app, whose jobs our workers would fail.
   */
  private boolean discoversAll(String name, Section connection, List<Declared> written) {
    List<Declared> own = written.stream().filter(each -> each.connection().equals(name)).toList();
    boolean takesQueue =
        Stream.concat(
                connection.get("command").peekList().stream(),
                connection.block("env").named().values().stream().map(Value::asWritten))
            .anyMatch(text -> text.contains(Driver.PLACEHOLDER));
    return driver(connection).filter(Driver::isFramework).isPresent()
        && takesQueue
        && own.stream().noneMatch(Declared::isPattern)
        && (own.isEmpty() || !excluded().isEmpty());
  }

  private Declared declare(
      String name, Workload.Kind kind, List<String> queues, String connection, Section section) {
    WorkloadSettings settings = reader.read(section, defaults);
    WorkerSettings workers = withConcurrencyAndSleep(settings.workers(), section, connection);
    if (kind == Workload.Kind.QUEUE
        && Glob.isPattern(name)
        && !workers.exclusive()
        && !section.block("workers").get("min").isSet()) {
      workers = workers.withBounds(0, workers.max());
    }
    return new Declared(name, kind, queues, connection, settings.withWorkers(workers), section);
  }

  private WorkerSettings withConcurrencyAndSleep(
      WorkerSettings workers, Section section, String connection) {
    Predicate<String> told =
        key ->
            Stream.of(section, root.block("sla_defaults"))
                .anyMatch(block -> block.block("workers").get(key).isSet());
    return Optional.ofNullable(connections.get(connection))
        .flatMap(
            shared ->
                driver(shared)
                    .map(
                        driver ->
                            Habits.of(
                                driver,
                                CommandReader.either(section, shared, "command").peekList())))
        .map(
            habits ->
                workers.withConcurrencyAndSleep(
                    told.test("concurrency") ? workers.concurrency() : habits.concurrency(),
                    told.test("sleep_seconds") ? workers.sleep() : habits.sleep()))
        .orElse(workers);
  }

  private String connectionOf(Section workload) {
    Value named = workload.get("connection");
    return !named.isSet() && connections.size() == 1
        ? connections.keySet().iterator().next()
        : named.peek();
  }

  private static Optional<Driver> driver(Section connection) {
    return Names.parse(Driver.class, connection.get("driver").peek());
  }

  private static List<String> members(Section group) {
    String example = "queues: [reports, exports]";
    Value queues = group.get("queues").required(example);
    if (queues.isEmptyList()) {
      queues.problem("must name at least one queue, as in " + example);
    }
    return queues.list(example).stream()
        .flatMap(
            item ->
                item
                    .parsed(
                        A_NAME + " or *",
                        text ->
                            Optional.of(text)
                                .filter(NAME.asMatchPredicate())
                                .filter(name -> !Glob.isPattern(name)))
                    .stream())
        .toList();
  }
}
