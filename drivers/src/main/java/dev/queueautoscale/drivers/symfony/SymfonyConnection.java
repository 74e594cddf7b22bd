package dev.queueautoscale.drivers.symfony;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.Connection;
import java.util.Optional;

/** Messenger's transports in a store of any kind. */
record SymfonyConnection(Connection store, Routes routes) implements Connection {
  @Override
  public String location() {
    return store.location();
  }

  @Override
  public QueueSource open() {
    return new TransportSource(store.open(), routes);
  }

  @Override
  public String description() {
    return store.description();
  }

  @Override
  public boolean listsQueues() {
    return store.listsQueues();
  }

  @Override
  public Optional<String> keyToListQueues() {
    return store.keyToListQueues();
  }

  @Override
  public void check(CommandCheck check) {
    store.check(check);
    for (String name : new SymfonyApp(check.app()).consumed()) {
      boolean listed = routes.queues().containsKey(name) || routes.unreadable().containsKey(name);
      check.warnIf(
          routes.known() && !listed && name.matches("[\\w.-]+") && !SymfonyWorkers.isSchedule(name),
          "the app has no transport '%s'; it has %s"
              .formatted(name, String.join(", ", routes.queues().keySet())));
      check.warnIf(
          routes.failures().contains(name),
          "'%s' holds failed messages, which its workers will run again".formatted(name));
    }
  }
}
