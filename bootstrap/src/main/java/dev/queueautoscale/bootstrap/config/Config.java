package dev.queueautoscale.bootstrap.config;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.bootstrap.plugin.Plugins;
import dev.queueautoscale.domain.capacity.HostLimits;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A whole config file, checked.
 *
 * @param commandsAsWritten each workload's command with its variables unexpanded, fit to be shown
 */
public record Config(
    Path file,
    AppHome home,
    Map<String, ConnectionConfig> connections,
    List<Workload> workloads,
    Map<String, String> commandsAsWritten,
    HostLimits limits,
    ClusterConfig cluster,
    Optional<HttpConfig> http,
    Plugins plugins,
    List<Class<? extends EventSink>> listeners) {
  /**
   * For a dry run, which must not be mistaken for the real manager: no cluster, HTTP or listeners.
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
        workloads,
        commandsAsWritten,
        limits,
        off,
        Optional.empty(),
        plugins,
        List.of());
  }
}
