package dev.queueautoscale.config.plugin;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.drivers.api.Connection;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import org.jspecify.annotations.Nullable;

/** A plugin's source, whose every failure reads as blindness, with its secrets masked. */
final class PluginSource implements QueueSource {
  private final Connection connection;
  private final Plugins plugins;
  private volatile @Nullable QueueSource source;

  PluginSource(Connection connection, Plugins plugins) {
    this.connection = connection;
    this.plugins = plugins;
  }

  @Override
  public Map<String, ReadResult> read(List<String> queues, Instant now) {
    Map<String, ReadResult> results = new HashMap<>();
    String missing = "its driver gave no answer";
    try {
      results.putAll(plugins.callDirectly(connection, "read", () -> source().read(queues, now)));
    } catch (PluginException e) {
      missing = "driver " + e.fault();
    }
    for (String queue : queues) {
      results.putIfAbsent(queue, new ReadResult.Blind(missing));
      if (results.get(queue) instanceof ReadResult.Blind blind) {
        results.put(queue, new ReadResult.Blind(plugins.mask(blind.reason())));
      }
    }
    return results;
  }

  @Override
  public DiscoveryResult discover(List<String> patterns, Instant now) {
    try {
      DiscoveryResult found =
          plugins.callDirectly(connection, "discover", () -> source().discover(patterns, now));
      return new DiscoveryResult(found.queues(), found.failure().map(plugins::mask));
    } catch (PluginException e) {
      return DiscoveryResult.failed("driver " + e.fault());
    }
  }

  @Override
  public void close() {
    QueueSource open = source;
    try {
      if (open != null) {
        plugins.call(open, "close", Executors.callable(open::close, true));
      }
    } catch (PluginException e) {
      // It is being let go, and the other sources must still be closed.
    }
  }

  /** Opened on first use, so that a failure to open is tried again like any other. */
  private QueueSource source() {
    QueueSource open = Objects.requireNonNullElseGet(source, connection::open);
    source = open;
    return open;
  }
}
