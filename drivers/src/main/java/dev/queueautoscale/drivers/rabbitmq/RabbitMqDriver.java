package dev.queueautoscale.drivers.rabbitmq;

import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.brokers.rabbitmq.Consumers;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.store.RabbitConnection;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.util.List;
import java.util.Optional;

/** Any consumer of a RabbitMQ queue. */
public final class RabbitMqDriver implements Driver {
  private static final Consumers CONSUMERS =
      new Consumers(
          Unacknowledged.RUNNING_OR_PREFETCHED, RabbitConnection.HELPERS, Optional.empty());

  @Override
  public String name() {
    return "rabbitmq";
  }

  @Override
  public List<Key<?>> keys() {
    return RabbitConnection.KEYS;
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    return RabbitConnection.endpoint(block)
        .map(endpoint -> new RabbitConnection(endpoint, CONSUMERS));
  }
}
