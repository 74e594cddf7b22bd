package dev.queueautoscale.drivers.sqs;

import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.brokers.sqs.QueueNames;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.DriverContext;
import dev.queueautoscale.drivers.store.SqsConnection;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.util.List;
import java.util.Optional;

/** Any consumer of a queue in Amazon SQS. */
public final class SqsDriver implements Driver {
  @Override
  public String name() {
    return "sqs";
  }

  @Override
  public List<Key<?>> keys() {
    return SqsConnection.KEYS;
  }

  @Override
  public Optional<Connection> connection(Section block, DriverContext context) {
    return SqsConnection.of(
        block,
        SqsConnection.Defaults.of(context.environment()),
        QueueNames.PLAIN,
        Unacknowledged.RUNNING);
  }
}
