package dev.queueautoscale.config;

import static dev.queueautoscale.application.workload.Workload.Kind.GROUP;
import static dev.queueautoscale.application.workload.Workload.Kind.QUEUE;
import static java.util.function.Predicate.not;

import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Catalog.Template;
import dev.queueautoscale.application.workload.Glob;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.drivers.api.CommandTemplate;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.Placeholder;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.keys.Document;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Reads {@code queues} and {@code groups}, and adds a pattern for each connection whose queues are
 * all to be discovered. It needs no secret and no program, so commands are taken as they stand.
 */
final class WorkloadsReader {
  static final int MOST_QUEUES = 10_000;
  private static final Pattern NAME = Pattern.compile("[^\\p{Cc}]{1,200}");
  private static final String A_NAME =
      "a name of 1 to 200 characters, none of them a control character";
  private static final Key<List<String>> MEMBERS =
      Key.parsed(
              "queues",
              "Its queues, in order of priority.",
              A_NAME + " or *",
              text -> Optional.of(text).filter(NAME.asMatchPredicate().and(not(Glob::isPattern))))
          .list("[reports, exports]")
          .required("[reports, exports]");

  private final Document document;
  private final Section root;
  private final Map<String, Section> connections;
  private final Map<String, Driver> drivers;
  private final SettingsReader settings;
  private final WorkloadSettings defaults;
  private final Map<String, String> environment;

  /** Thousands of queues may share an app, whose files are read once. */
  private final Map<List<?>, Integer> concurrencies = new HashMap<>();

  private final Map<String, Section> queues;
  private final Map<String, Section> groups;

  WorkloadsReader(
      Document document,
      Map<String, Section> connections,
      Plugins plugins,
      Map<String, String> environment) {
    this.document = document;
    this.environment = environment;
    this.root = document.root();
    this.connections = connections;
    this.drivers = connections.isEmpty() ? Map.of() : plugins.drivers();
    this.settings = new SettingsReader(plugins);
    this.defaults = settings.defaults(root);
    this.queues = root.block(Keys.QUEUES).namedBlocks();
    this.groups = root.block(Keys.GROUPS).namedBlocks();
  }

  WorkloadSettings defaults() {
    return defaults;
  }

  /** Each with the block that declares it. */
  Map<Section, WorkloadConfig> read() {

    Map<Section, WorkloadConfig> read = new LinkedHashMap<>();
    if (queues.size() + groups.size() > MOST_QUEUES) {
      root.problem("may have at most " + MOST_QUEUES + " queues and groups");
      queues.values().forEach(Section::allowAnyKey);
      groups.values().forEach(Section::allowAnyKey);
      return read;
    }
    queues.forEach((name, block) -> read.put(block, queue(name, block)));
    groups.forEach(
        (name, block) -> {
          if (queues.containsKey(name)) {
            block.problem("has the name of a queue; give the group another");
            block.allowAnyKey();
          } else {
            read.put(block, read(name, GROUP, members(block), connectionOf(block), block));
          }
        });
    connections.forEach(
        (name, connection) -> {
          if (discoversAll(name, connection, read.values())) {
            Section blank = connection.blank();
            read.put(blank, read("*", QUEUE, List.of("*"), name, blank));
          }
        });
    return read;
  }

  /** Those that a connection's workers run, including any that discovery may start. */
  List<WorkerApp> appsOn(String name, Section connection) {
    List<Section> blocks = new ArrayList<>();
    queues.forEach(
        (queue, block) -> {
          if (qualifier(queue, block).orElse(connectionOf(block)).equals(name)) {
            blocks.add(block);
          }
        });
    groups.values().stream().filter(block -> connectionOf(block).equals(name)).forEach(blocks::add);
    if (blocks.isEmpty() || (connection.has(Keys.COMMAND) && root.has(Keys.EXCLUDED))) {
      blocks.add(connection);
    }
    return blocks.stream()
        .map(
            block ->
                new CommandReader(block, connection, document.directory()).peekApp(environment))
        .distinct()
        .toList();
  }

  /** What every command resolves workloads' names by. */
  Catalog catalog(Collection<WorkloadConfig> declared, int mostDiscovered) {
    List<Workload> named = new ArrayList<>();
    List<Template> templates = new ArrayList<>();
    for (WorkloadConfig each : declared) {
      if (each.isPattern()) {
        templates.add(each.template(namePrefix(each), settings::ownCopy));
      } else {
        named.add(each.workload());
      }
    }
    return new Catalog(named, templates, root.get(Keys.EXCLUDED, List.of()), mostDiscovered);
  }

  /** Keeps the queues that are discovered on different connections apart. */
  String namePrefix(WorkloadConfig each) {
    return each.isPattern() && connections.size() > 1 ? each.connection() + "/" : "";
  }

  /**
   * Whoever lists queues may share the store with another app, whose jobs our workers would fail.
   */
  private boolean discoversAll(String name, Section connection, Collection<WorkloadConfig> listed) {
    List<WorkloadConfig> own =
        listed.stream().filter(each -> each.connection().equals(name)).toList();
    List<String> texts = new ArrayList<>(connection.value(Keys.COMMAND).peekList());
    connection.block(Keys.ENV).named().values().forEach(value -> texts.add(value.asWritten()));
    return Optional.ofNullable(drivers.get(driverOf(connection)))
            .filter(driver -> driver.ownsItsQueues(connection))
            .isPresent()
        && texts.stream().anyMatch(text -> text.contains(Placeholder.QUEUE))
        && own.stream().noneMatch(WorkloadConfig::isPattern)
        && (own.isEmpty() || !root.get(Keys.EXCLUDED, List.of()).isEmpty());
  }

  /** With several connections, {@code CONNECTION/QUEUE} keeps queues of one name apart. */
  private Optional<String> qualifier(String name, Section block) {
    String named = connectionOf(block);
    return Optional.of(name.split("/", 2)[0])
        .filter(
            first ->
                connections.size() > 1
                    && name.length() > first.length() + 1
                    && connections.containsKey(first))
        .filter(first -> named.isEmpty() || named.equals(first));
  }

  private WorkloadConfig queue(String name, Section block) {
    Optional<String> qualifier = qualifier(name, block);
    String queue = name.substring(qualifier.map(first -> first.length() + 1).orElse(0));
    return read(
        Glob.isPattern(name) ? queue : name,
        QUEUE,
        List.of(queue),
        qualifier.orElse(connectionOf(block)),
        block);
  }

  private WorkloadConfig read(
      String name, Workload.Kind kind, List<String> queues, String connection, Section block) {
    if (!NAME.matcher(name).matches()) {
      block.problem("must have " + A_NAME);
    }
    WorkloadSettings written = settings.ownCopy(settings.read(block, defaults));
    block.allow(Keys.WORKER);
    FleetReader.allow(block);
    Section shared = connections.getOrDefault(connection, block.blank());
    String driver = driverOf(shared);
    WorkerType type = workersOf(driver, shared);
    CommandReader commands = new CommandReader(block, shared, document.directory());
    List<String> words = commands.value(Keys.COMMAND).peekList();
    WorkerApp app = commands.peekApp(environment);

    WorkerSettings set = written.workers();
    int concurrency =
        isSet(SettingsReader.CONCURRENCY, block)
            ? set.concurrency()
            : concurrencies.computeIfAbsent(List.of(driver, app), key -> type.concurrency(app));
    Duration sleep = isSet(SettingsReader.SLEEP, block) ? set.sleep() : type.sleep(app.flags());
    Section own = block.block(SettingsReader.WORKERS);
    WorkerSettings workers =
        own.validated(() -> set.withConcurrencyAndSleep(Math.max(1, concurrency), sleep))
            .orElse(set);
    boolean minSet = own.has(SettingsReader.MIN);
    if (kind == QUEUE && Glob.isPattern(name) && !workers.exclusive() && !minSet) {
      workers = workers.withBounds(0, workers.max());
    }
    if (type.schedulesJobs(app.flags()) && !(kind == QUEUE && Glob.isPattern(name))) {
      workers =
          workers.withBounds(Math.max(workers.min(), Math.min(1, workers.max())), workers.max());
    }
    CommandTemplate command =
        new CommandTemplate(
            type, words, List.of(), document.directory(), Map.of(), CommandTemplate.Options.NONE);
    return new WorkloadConfig(
        name,
        kind,
        queues,
        connection,
        driver,
        written.withWorkers(workers),
        command,
        List.of(),
        Optional.empty());
  }

  /** Whether the config sets a key of {@code workers}, and so overrules what the command tells. */
  private boolean isSet(Key<?> key, Section workload) {
    return Stream.of(workload, root.block(Keys.SLA_DEFAULTS))
        .anyMatch(block -> block.block(SettingsReader.WORKERS).has(key));
  }

  private String connectionOf(Section workload) {
    Value named = workload.value(Keys.CONNECTION);
    return !named.isSet() && connections.size() == 1
        ? connections.keySet().iterator().next()
        : named.peek();
  }

  private String driverOf(Section connection) {
    return Names.normalized(connection.value(Keys.driver(drivers.keySet())).peek());
  }

  private WorkerType workersOf(String driver, Section connection) {
    return Optional.ofNullable(drivers.get(driver))
        .map(found -> found.workers(connection))
        .orElse(WorkerType.PLAIN);
  }

  private static List<String> members(Section group) {
    if (group.value(MEMBERS).isEmptyList()) {
      group.problem(
          MEMBERS, "must name at least one queue, as in " + MEMBERS.example().orElseThrow());
    }
    return group.get(MEMBERS, List.of());
  }
}
