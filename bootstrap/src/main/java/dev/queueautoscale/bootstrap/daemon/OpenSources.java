package dev.queueautoscale.bootstrap.daemon;

import com.google.common.collect.Maps;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.config.ConnectionConfig;
import dev.queueautoscale.config.check.NearMatchWatch;
import dev.queueautoscale.config.check.OtherConnections;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashMap;
import java.util.Map;

/**
 * The sources of the config in force. A connection that a reload leaves as it was keeps its source,
 * which knows for how long it has watched each job.
 */
@Singleton
final class OpenSources implements AutoCloseable {
  /** Makes a connection's source. */
  interface Opener {
    QueueSource open(ConnectionConfig connection);
  }

  private record Open(ConnectionConfig connection, NearMatchWatch source) {}

  private Map<String, Open> open = Map.of();
  private final Closeables dropped = new Closeables();

  private final Opener opener;

  @Inject
  OpenSources(Opener opener) {
    this.opener = opener;
  }

  synchronized Map<String, QueueSource> switchTo(Config config) {
    Map<String, Open> next = new HashMap<>();
    config
        .connections()
        .forEach((name, connection) -> next.put(name, keepOrOpen(name, connection, config)));
    for (Map.Entry<String, Open> old : open.entrySet()) {
      if (!old.getValue().equals(next.get(old.getKey()))) {
        dropped.add(old.getValue().source());
      }
    }
    open = next;
    next.forEach((name, each) -> each.source().passOver(new OtherConnections(config, name)));
    return Map.copyOf(Maps.transformValues(next, Open::source));
  }

  private Open keepOrOpen(String name, ConnectionConfig connection, Config config) {
    Open old = open.get(name);
    return old != null && old.connection().equals(connection)
        ? old
        : new Open(
            connection,
            new NearMatchWatch(
                opener.open(connection), connection, config.plugins().drivers().values()));
  }

  /** Once the loop has stopped reading them. */
  synchronized void closeDropped() {
    dropped.close();
  }

  @Override
  public synchronized void close() {
    open.values().forEach(each -> dropped.add(each.source()));
    dropped.close();
  }
}
