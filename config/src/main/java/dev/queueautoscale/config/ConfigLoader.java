package dev.queueautoscale.config;

import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.config.WorkloadsReader.Declared;
import dev.queueautoscale.config.plugin.PluginException;
import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.keys.Document;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Reads a config file. A command reads only as much as it needs, so that {@code status} works in a
 * shell that lacks the manager's secrets. Each method fails with all the problems that it found.
 */
public final class ConfigLoader {
  private static final Pattern APP = Pattern.compile("[A-Za-z0-9][\\w.-]{0,63}");

  private final Path file;
  private final Map<String, String> environment;
  private final Document document;
  private final Section root;

  public ConfigLoader(Path file, Map<String, String> environment) {
    this.file = file;
    this.environment = environment;
    this.document = new Document(file, environment);
    this.root = document.root();
  }

  public AppHome home() {
    return checked(readHome());
  }

  public ClusterConfig cluster() {
    AppHome home = readHome();
    return checked(
        new ClusterReader(document, environment)
            .read(home.app(), () -> connections(root.block("connections").namedBlocks(), home)));
  }

  public SizingConfig sizing() {
    readApp();
    Map<String, Section> connections = root.block("connections").namedBlocks();
    connections.values().forEach(Section::skipAll);
    WorkloadsReader reader = new WorkloadsReader(root, connections, new SettingsReader(plugins()));
    Map<String, WorkloadSettings> settings = new LinkedHashMap<>();
    for (Declared declared : reader.read()) {
      settings.putIfAbsent(declared.name(), declared.settings());
      declared.section().skip("connection");
      CommandReader.skip(declared.section());
    }
    root.skip("excluded", "alerts", "limits", "cluster", "http", "listeners", "state_dir");
    root.rejectUnknownKeys();
    return checked(new SizingConfig(reader.defaults(), settings));
  }

  public Config whole() {
    AppHome home = readHome();
    Plugins plugins = plugins();
    Map<String, Section> sections = root.block("connections").namedBlocks();
    if (sections.isEmpty()) {
      root.get("connections")
          .problem(
              "must say where the queues are, as in connections: {main: {driver: redis-list, url: \"redis://localhost\"}}");
    }
    Map<String, ConnectionConfig> connections = connections(sections, home);
    SettingsReader settings = new SettingsReader(plugins);
    WorkloadsReader reader = new WorkloadsReader(root, sections, settings);
    List<Declared> declared = reader.read();
    if (declared.isEmpty()) {
      root.get("queues")
          .problem(
              "must name the queues to scale, as in queues: {emails: {sla: {target_seconds: 30}}}; with a framework's driver, {queue} in the command is enough");
    }
    WorkloadBinder binder =
        new WorkloadBinder(
            sections, connections, document.directory(), settings, new Traps(environment));
    declared.forEach(binder::bind);
    Config config =
        new Config(
            file.toAbsolutePath().normalize(),
            home,
            connections,
            binder.catalog(reader.excluded(), mostDiscovered()),
            binder.poolings(),
            limits(root.block("limits")),
            new ClusterReader(document, environment).read(home.app(), () -> connections),
            HttpReader.read(root.block("http")),
            AlertConfig.read(root.block("alerts")),
            plugins,
            listeners(plugins));
    root.rejectUnknownKeys();
    return checked(config);
  }

  /** Every key that this file could have, given its drivers and blocks. */
  Set<String> knownKeys() {
    whole();
    return root.knownKeys();
  }

  private <T> T checked(T read) {
    document.enforce();
    return read;
  }

  private String readApp() {
    return root.get("app")
        .required("app: shop")
        .parsed(
            "up to 64 letters, digits, dots, dashes and underscores",
            text -> Optional.of(text).filter(APP.asMatchPredicate()))
        .orElse("unnamed");
  }

  /** The default depends on no variable, since those differ between a shell and a service. */
  private AppHome readHome() {
    String app = readApp();
    Value stateDir = root.get("state_dir");
    Path userHome = Path.of(System.getProperty("user.home"));
    if (!stateDir.isSet() && !userHome.isAbsolute()) {
      stateDir.problem(
          "is missing, and this user has no home directory; add it, as in state_dir: /var/lib/queue-autoscale");
    }
    return new AppHome(
        app,
        new StateDirectory(
            stateDir.path().orElse(userHome.resolve(".local/state/queue-autoscale")).resolve(app)));
  }

  private Map<String, ConnectionConfig> connections(Map<String, Section> sections, AppHome home) {
    Map<String, ConnectionConfig> connections = new LinkedHashMap<>();
    sections.forEach(
        (name, section) ->
            new ConnectionReader(section, document.directory(), environment)
                .read(home)
                .ifPresent(connection -> connections.put(name, connection)));
    return connections;
  }

  private int mostDiscovered() {
    Value value = root.block("limits").get("max_discovered_queues");
    int most = value.integer(Catalog.USUAL_MOST_DISCOVERED);
    if (most < 1 || most > WorkloadsReader.MOST_QUEUES) {
      value.problem("must be from 1 to " + WorkloadsReader.MOST_QUEUES);
    }
    return most;
  }

  private Plugins plugins() {
    Value value = root.get("plugins_dir");
    Optional<Path> directory = value.path();
    try {
      return directory.isPresent() ? Plugins.in(directory.get()) : Plugins.none();
    } catch (IOException e) {
      value.problem(
          "must be a readable directory, which "
              + directory.orElseThrow()
              + " is not; create it, or remove the key");
      return Plugins.none();
    }
  }

  private List<Class<? extends EventSink>> listeners(Plugins plugins) {
    List<Class<? extends EventSink>> listeners = new ArrayList<>();
    for (Value item : root.get("listeners").list("listeners: [com.example.AuditListener]")) {
      try {
        item.parsed(
                "the full name of a class in plugins_dir that implements "
                    + EventSink.class.getName(),
                name -> plugins.find(name).filter(EventSink.class::isAssignableFrom))
            .ifPresent(type -> listeners.add(type.asSubclass(EventSink.class)));
      } catch (PluginException e) {
        item.problem(String.valueOf(e.getMessage()));
      }
    }
    return listeners;
  }

  private static HostLimits limits(Section block) {
    HostLimits base = HostLimits.DEFAULT;
    return block
        .validated(
            () ->
                new HostLimits(
                    block.get("max_cpu_percent").number(base.maxCpuPercent()),
                    block.get("max_memory_percent").number(base.maxMemoryPercent()),
                    block.get("reserve_cpu_cores").number(base.reserveCpuCores()),
                    block.get("max_workers").integer()))
        .orElse(base);
  }
}
