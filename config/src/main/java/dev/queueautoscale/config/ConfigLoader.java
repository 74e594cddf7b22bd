package dev.queueautoscale.config;

import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.config.plugin.PluginException;
import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.host.launch.Accounts;
import dev.queueautoscale.keys.Document;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Setting;
import dev.queueautoscale.keys.Value;
import java.io.IOException;
import java.net.URL;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Reads a config file, once. A command reads only as much as it needs, so that {@code status} works
 * in a shell that lacks the manager's secrets. Each method fails with all the problems that it
 * found.
 */
public final class ConfigLoader {
  private final Path file;
  private final Map<String, String> environment;
  private final Document document;
  private final Section root;

  public ConfigLoader(Path file, Map<String, String> environment) {
    this(file, environment, setting -> {});
  }

  /** The {@code listener} hears of each key that is asked for. */
  ConfigLoader(Path file, Map<String, String> environment, Consumer<Setting> listener) {
    this.file = file;
    this.environment = environment;
    this.document = new Document(file, environment, listener);
    this.root = document.root();
  }

  public AppHome home() {
    return checked(AppHome.read(root));
  }

  public ClusterConfig cluster() {
    String app = AppHome.read(root).app();
    return checked(
        new ClusterReader(document, environment)
            .read(app, () -> root.block(Keys.CONNECTIONS).namedBlocks().values(), queue -> true));
  }

  /** Needs no connection's secrets or programs. */
  public SizingConfig sizing() {
    root.find(Keys.APP);
    return withPlugins(this::sizing);
  }

  /** Its caller closes it. */
  public Config whole() {
    AppHome home = AppHome.read(root);
    return withPlugins(plugins -> whole(home, plugins));
  }

  private SizingConfig sizing(Plugins plugins) {
    Map<String, Section> connections = root.block(Keys.CONNECTIONS).namedBlocks();
    connections.values().forEach(Section::allowAnyKey);
    WorkloadsReader reader = new WorkloadsReader(document, connections, plugins, environment);
    Collection<WorkloadConfig> workloads = reader.read().values();
    Map<String, WorkloadSettings> settings = new LinkedHashMap<>();
    workloads.forEach(each -> settings.put(reader.namePrefix(each) + each.name(), each.settings()));
    Catalog catalog = reader.catalog(workloads, 0);
    root.allow(
        List.of(
            Keys.ALERTS,
            Keys.LIMITS,
            Keys.CLUSTER,
            Keys.HTTP,
            Keys.HISTORY,
            Keys.LISTENERS,
            Keys.STATE_DIR));
    return new SizingConfig(reader.defaults(), settings, catalog, connections.size());
  }

  private Config whole(AppHome home, Plugins plugins) {
    Map<String, Section> sections = root.block(Keys.CONNECTIONS).namedBlocks();
    if (sections.isEmpty()) {
      root.problem(
          Keys.CONNECTIONS,
          "must say where the queues are, as in connections: {main: {driver: redis-list, url: \"redis://localhost\"}}");
    }
    WorkloadsReader reader = new WorkloadsReader(document, sections, plugins, environment);

    Map<String, ConnectionConfig> connections = new LinkedHashMap<>();
    sections.forEach(
        (name, section) -> {
          CommandReader commands = new CommandReader(section, section, document.directory());
          new ConnectionReader(
                  commands, environment, home.state().path(), reader.appsOn(name, section))
              .read(plugins.drivers())
              .ifPresent(read -> connections.put(name, read));
        });

    Map<Section, WorkloadConfig> declared = reader.read();
    if (declared.isEmpty()) {
      root.problem(
          Keys.QUEUES,
          "must name the queues to scale, as in queues: {emails: {sla: {target_seconds: 30}}}; with a framework's driver, {queue} in the command is enough");
    }
    Accounts accounts = new Accounts();
    List<WorkloadConfig> workloads =
        new WorkloadChecker(
                sections,
                connections,
                document.directory(),
                environment,
                accounts,
                new FleetReader(environment, accounts))
            .check(declared);
    Catalog catalog =
        reader.catalog(workloads, root.block(Keys.LIMITS).get(LimitsReader.MAX_DISCOVERED));
    return new Config(
        file.toAbsolutePath().normalize(),
        home,
        connections,
        catalog,
        workloads,
        root.get(Keys.LIMITS, HostLimits.DEFAULT, LimitsReader::read),
        new ClusterReader(document, environment)
            .read(
                home.app(),
                sections::values,
                queue ->
                    workloads.size() < declared.size() || SharingReader.scales(catalog, queue)),
        HttpConfig.read(root.block(Keys.HTTP)),
        HistoryReader.read(root.block(Keys.HISTORY)),
        AlertConfig.read(root.block(Keys.ALERTS)),
        plugins,
        listeners(plugins),
        // Last, since a key's secret is known only once the key has been asked for.
        KnownSecrets.of(document.secrets(), environment, workloads));
  }

  /** Opens the plugins' jars for a reader, and closes them again if the config is refused. */
  private <T> T withPlugins(Function<Plugins, T> reader) {
    Plugins plugins = new Plugins(jars(), document.secrets());
    try {
      T read = reader.apply(plugins);
      root.rejectUnknownKeys();
      return checked(read);
    } catch (RuntimeException e) {
      plugins.close();
      if (e instanceof PluginException plugin) {
        root.problem(Keys.PLUGINS_DIR, plugin.fault());
        document.enforce();
      }
      throw e;
    }
  }

  private List<URL> jars() {
    Optional<Path> directory = root.find(Keys.PLUGINS_DIR);
    try {
      return directory.isPresent() ? Plugins.jarsIn(directory.get()) : List.of();
    } catch (IOException e) {
      root.problem(
          Keys.PLUGINS_DIR,
          "must be a readable directory, which %s is not; create it, or remove the key"
              .formatted(directory.orElseThrow()));
      return List.of();
    }
  }

  private List<Class<? extends EventSink>> listeners(Plugins plugins) {
    List<Class<? extends EventSink>> listeners = new ArrayList<>();
    String expected =
        "the full name of a class in plugins_dir that implements " + EventSink.class.getName();
    for (Value item :
        root.value(Keys.LISTENERS).list(Keys.LISTENERS.type().listExample().orElseThrow())) {
      try {
        item.parsed(expected, name -> plugins.find(name).filter(EventSink.class::isAssignableFrom))
            .ifPresent(type -> listeners.add(type.asSubclass(EventSink.class)));
      } catch (PluginException e) {
        item.problem(e.fault());
      }
    }
    return listeners;
  }

  private <T> T checked(T read) {
    document.enforce();
    return read;
  }
}
