package dev.queueautoscale.config;

import static dev.queueautoscale.config.ClusterConfig.Backend.AUTO;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.history.Retention;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.config.plugin.PluginException;
import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.host.launch.Accounts;
import dev.queueautoscale.host.state.Digest;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * A whole config file, checked.
 *
 * @param workloads its queues, groups and patterns as they are declared
 * @param secrets what must be masked in whatever workers print
 */
public record Config(
    Path file,
    AppHome home,
    Map<String, ConnectionConfig> connections,
    Catalog catalog,
    List<WorkloadConfig> workloads,
    HostLimits limits,
    ClusterConfig cluster,
    Optional<HttpConfig> http,
    Retention history,
    AlertConfig alerts,
    Plugins plugins,
    List<Class<? extends EventSink>> listenerTypes,
    Secrets secrets)
    implements AutoCloseable {
  /**
   * Lets managers compare their configs, and holds nothing secret. Paths, environments and host
   * limits may rightly differ between hosts, and are left out.
   */
  public Fingerprint fingerprint() {
    Map<String, String> stores = new TreeMap<>();
    connections.forEach((name, connection) -> stores.put(name, Digest.of(connection.location())));
    Set<String> digests = new TreeSet<>();
    for (WorkloadConfig each : workloads) {
      WorkloadSettings settings = each.settings();
      List<Object> values =
          new ArrayList<>(
              List.of(
                  each.name(), each.connection(), each.driver(), each.queues(), each.command()));
      SettingsReader.settingsOf(settings, plugins).forEach(setting -> values.add(setting.value()));
      values.addAll(
          List.of(settings.workers().exclusive(), settings.scaling(), settings.schedules()));
      each.fleet().ifPresent(fleet -> values.add(fleet.of(each.name()).title()));
      digests.add(Digest.of(values.toString()));
    }
    return new Fingerprint(
        stores, Digest.of(digests + catalog.runnable().digest() + cluster.settings()));
  }

  /** False if others run them all. */
  public boolean startsWorkers() {
    return workloads.stream().anyMatch(each -> each.fleet().isEmpty());
  }

  /** Present if some workers would run as root without the config having said so. */
  public Optional<String> rootWarning() {
    List<String> names =
        workloads.stream()
            .filter(each -> each.fleet().isEmpty() && each.command().options().user().isEmpty())
            .map(WorkloadConfig::name)
            .toList();
    if (Accounts.ownUid() != 0 || names.isEmpty()) {
      return Optional.empty();
    }
    String whose =
        names.size() == workloads.size()
            ? "workers"
            : "the workers of " + names.get(0) + (names.size() > 1 ? " and others" : "");
    return Optional.of(
        whose
            + " would run as root; set user, as in user: www-data (or user: root, if that is meant)");
  }

  /** Builds the listeners anew. Their constructors may ask for the {@code api}. */
  public List<EventSink> listeners(ClusterApi api) {
    List<EventSink> listeners = new ArrayList<>();
    for (Class<? extends EventSink> type : listenerTypes) {
      try {
        listeners.add(plugins.build(type, api));
      } catch (PluginException e) {
        throw new BadInputException(file + ": listeners (" + type.getName() + ") " + e.fault());
      }
    }
    return listeners;
  }

  /** Closes the plugins' jars, after which no further class can be loaded from them. */
  @Override
  public void close() {
    plugins.close();
  }

  /**
   * For a dry run, which must not be mistaken for the real manager: no cluster, HTTP, alerts or
   * listeners.
   */
  public Config alone() {
    ClusterSettings settings = cluster.settings();
    ClusterSettings single =
        new ClusterSettings(
            settings.clusterId(),
            false,
            settings.timing(),
            settings.maxTotalWorkers(),
            settings.shared());
    ClusterConfig off =
        new ClusterConfig(single, Optional.empty(), Optional.empty(), cluster.labels(), AUTO, AUTO);
    return new Config(
        file,
        home,
        connections,
        catalog.onlyAdvising(),
        workloads,
        limits,
        off,
        http,
        history,
        AlertConfig.NONE,
        plugins,
        List.of(),
        secrets);
  }

  /** The keys that differ in {@code next} but are fixed for the life of a process. */
  public List<String> fixedKeysChangedIn(Config next) {
    ClusterSettings settings = cluster.settings();
    ClusterSettings other = next.cluster.settings();
    Map<String, Boolean> same = new LinkedHashMap<>();
    same.put("app or state_dir", home.equals(next.home));
    same.put(
        "cluster",
        settings.enabled() == other.enabled()
            && settings.timing().equals(other.timing())
            && cluster.redis().equals(next.cluster.redis()));
    same.put("http", http.equals(next.http));
    same.put("history", history.equals(next.history));
    return same.keySet().stream().filter(key -> !same.getOrDefault(key, true)).toList();
  }
}
