package dev.queueautoscale.drivers.symfony;

import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.brokers.rabbitmq.Consumers;
import dev.queueautoscale.brokers.rabbitmq.RabbitEndpoint;
import dev.queueautoscale.brokers.rabbitmq.RabbitUrl;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.store.RabbitConnection;
import dev.queueautoscale.keys.Section;
import dev.queueautoscale.keys.YamlNode;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;

/**
 * Messenger's transports in a virtual host of RabbitMQ.
 *
 * @param exchange the one that the connection's own URL names
 */
record Amqp(RabbitEndpoint endpoint, String exchange) implements Routes.Layout {
  private static final String USUAL_EXCHANGE = "messages";
  private static final Pattern QUEUE_IN_DSN = Pattern.compile("[?&]queues\\[([^\\]]+)]");

  /** A DSN's path is the virtual host, and then the exchange. */
  static Optional<Amqp> of(Section block) {
    String dsn = block.value(RabbitConnection.URL).peek();
    return RabbitConnection.endpoint(block)
        .map(endpoint -> new Amqp(endpoint.withVhost(vhost(dsn)), exchange(dsn)));
  }

  static String vhost(String dsn) {
    return RabbitUrl.pathSegments(dsn).stream().findFirst().orElse("/");
  }

  private static String exchange(String dsn) {
    return RabbitUrl.pathSegments(dsn).stream().skip(1).findFirst().orElse(USUAL_EXCHANGE);
  }

  /** Workers fetch one message at a time. Known routes say best which queues are the app's. */
  Connection store(Routes routes) {
    Optional<String> own = Optional.of(exchange).filter(any -> !routes.known());
    return new RabbitConnection(
        endpoint, new Consumers(Unacknowledged.RUNNING, RabbitConnection.HELPERS, own));
  }

  @Override
  public String queue(Transport transport) {
    Set<String> queues =
        new TreeSet<>(
            transport.options().getOrDefault("queues", YamlNode.MISSING).entries().keySet());
    QUEUE_IN_DSN.matcher(transport.dsn()).results().forEach(name -> queues.add(name.group(1)));
    return queues.isEmpty()
        ? ofDsn(transport, Amqp::exchange).orElse(exchange)
        : String.join(",", queues);
  }

  @Override
  public Optional<String> objection(Transport transport) {
    String scheme = transport.scheme();
    if (!scheme.isEmpty() && !RabbitUrl.isOne(transport.dsn())) {
      return Optional.of("is on " + scheme + "://, and not in RabbitMQ");
    }
    return transport
        .option("vhost")
        .or(() -> ofDsn(transport, Amqp::vhost))
        .filter(vhost -> !vhost.startsWith("%") && !vhost.equals(endpoint.vhost()))
        .map(vhost -> "is in the vhost '%s'; give it a connection of its own".formatted(vhost));
  }

  /** Absent where only the running app knows the DSN. */
  private static Optional<String> ofDsn(Transport transport, UnaryOperator<String> part) {
    try {
      return Optional.of(part.apply(transport.dsn()));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }
}
