package dev.queueautoscale.drivers.symfony;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.api.WorkerApp;
import dev.queueautoscale.drivers.api.WorkerType;
import dev.queueautoscale.drivers.store.RabbitConnection;
import dev.queueautoscale.drivers.store.SqlConnection;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.sql.database.Database;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Symfony Messenger. The scheme of the URL says which kind of transport it has. */
public record SymfonyDriver(WorkerType workers) implements Driver {
  static final String NAME = "symfony";

  private static final Key<Section> TRANSPORTS =
      Key.named("transports", "The queue of each transport. Default: from messenger.yaml.");

  public SymfonyDriver(ProgramRunner runner) {
    this(new SymfonyWorkers(runner));
  }

  @Override
  public String name() {
    return NAME;
  }

  @Override
  public List<Key<?>> keys() {
    return List.of(
        SqlConnection.URL,
        SqlConnection.PASSWORD,
        Doctrine.TABLE,
        TRANSPORTS,
        RabbitConnection.MANAGEMENT_URL,
        RabbitConnection.CA_FILE);
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    // Thousands of queues may share one app.
    Map<List<?>, SymfonyApp> apps = new LinkedHashMap<>();
    for (WorkerApp app : context.apps()) {
      apps.putIfAbsent(
          List.of(app.directory(), app.flags().value("-e", "--env")), new SymfonyApp(app));
    }
    Map<String, String> written = new HashMap<>();
    block
        .block(TRANSPORTS)
        .named()
        .forEach((name, queue) -> queue.text().ifPresent(text -> written.put(name, text)));
    boolean amqp = RabbitConnection.isNamedBy(block);
    for (Key<?> key :
        amqp
            ? List.of(Doctrine.TABLE)
            : List.of(RabbitConnection.MANAGEMENT_URL, RabbitConnection.CA_FILE)) {
      if (block.has(key)) {
        block.problem(key, "doesn't apply to the transport that url names; remove it");
      }
    }
    if (amqp) {
      return Amqp.of(block)
          .map(
              broker -> {
                Routes routes = Routes.of(apps.values(), broker, written);
                return new SymfonyConnection(broker.store(routes), routes);
              });
    }
    String scheme = block.value(SqlConnection.URL).peek().strip().split(":", 2)[0];
    if (scheme.equalsIgnoreCase(Doctrine.SCHEME)) {
      block.problem(
          SqlConnection.URL, "must be the database's own URL, as in url: ${DATABASE_URL}");
      return Optional.empty();
    }
    return Doctrine.of(block, context, apps.values())
        .map(store -> new SymfonyConnection(store, Routes.of(apps.values(), store, written)));
  }

  /** The table names queues, and only the app's own files say which transports those are. */
  @Override
  public Optional<Set<String>> detect(Database database) throws IOException {
    return Doctrine.detect(database).map(queues -> Set.of());
  }
}
