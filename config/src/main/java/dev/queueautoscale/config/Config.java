package dev.queueautoscale.config;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Secrets;
import dev.queueautoscale.config.plugin.PluginException;
import dev.queueautoscale.config.plugin.Plugins;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.formats.text.BadInputException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A whole config file, checked.
 *
 * @param poolings its workloads and patterns, in a form fit to be shown
 */
public record Config(
    Path file,
    AppHome home,
    Map<String, ConnectionConfig> connections,
    Catalog catalog,
    List<Pooling> poolings,
    HostLimits limits,
    ClusterConfig cluster,
    Optional<HttpConfig> http,
    AlertConfig alerts,
    Plugins plugins,
    List<Class<? extends EventSink>> listenerTypes)
    implements AutoCloseable {
  /** Lets managers compare their configs. */
  public Fingerprint fingerprint() {
    return Fingerprints.of(this);
  }

  /** What must be masked in whatever workers print. */
  public Secrets secrets() {
    return KnownSecrets.of(this, System.getenv());
  }

  /** Builds the listeners anew. Their constructors may ask for the {@code api}. */
  public List<EventSink> listeners(ClusterApi api) {
    List<EventSink> listeners = new ArrayList<>();
    for (Class<? extends EventSink> type : listenerTypes) {
      try {
        listeners.add(plugins.build(type, binder -> binder.bind(ClusterApi.class).toInstance(api)));
      } catch (PluginException e) {
        throw new BadInputException(
            file + ": listeners (" + type.getName() + ") " + e.getMessage());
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
    ClusterConfig off =
        new ClusterConfig(
            new ClusterSettings(
                settings.clusterId(), false, settings.timing(), settings.maxTotalWorkers()),
            Optional.empty(),
            Optional.empty(),
            ClusterConfig.Backend.AUTO,
            ClusterConfig.Backend.AUTO);
    return new Config(
        file,
        home,
        connections,
        catalog,
        poolings,
        limits,
        off,
        Optional.empty(),
        AlertConfig.NONE,
        plugins,
        List.of());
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
    return same.keySet().stream().filter(key -> !same.getOrDefault(key, true)).toList();
  }
}
