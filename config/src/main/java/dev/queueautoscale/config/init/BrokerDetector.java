package dev.queueautoscale.config.init;

import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.brokers.rabbitmq.Consumers;
import dev.queueautoscale.brokers.rabbitmq.RabbitEndpoint;
import dev.queueautoscale.brokers.rabbitmq.RabbitUrl;
import dev.queueautoscale.brokers.sqs.QueueNames;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.store.RabbitConnection;
import dev.queueautoscale.drivers.store.SqsConnection;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds out which driver a RabbitMQ or an SQS serves, and its queues. */
record BrokerDetector(Collection<Driver> drivers, Map<String, String> environment) {
  /**
   * A broker's queues don't say whose they are, and a framework's workers would discard another
   * app's messages. So a framework's are left to its discovery, or to the user.
   */
  StoreDetector.Result detect(
      String url, Optional<String> managementUrl, Optional<Driver> named, String prefix)
      throws IOException {
    StoreKind kind = StoreKind.of(url);
    if (named.isPresent() && !kind.isReadBy(named.get())) {
      throw new BadInputException(
          "--driver " + named.get().name() + " needs the --url of another kind of store");
    }
    List<Driver> readers =
        named.map(List::of).orElseGet(() -> drivers.stream().filter(kind::isReadBy).toList());
    Optional<String> one = kind == StoreKind.SQS ? SqsAddress.parse(url).queue() : Optional.empty();
    Optional<Driver> plain =
        readers.stream().filter(driver -> !driver.workers().isFramework()).findFirst();
    if (plain.isEmpty() || one.isPresent()) {
      return new StoreDetector.Result(plain.orElse(readers.get(0)), prefix, one.stream().toList());
    }
    if (kind == StoreKind.RABBITMQ && managementUrl.isEmpty()) {
      if (named.isPresent()) {
        return new StoreDetector.Result(named.get(), prefix, List.of());
      }
      throw new BadInputException(
          "AMQP can't list queues; add --management-url, as in http://localhost:15672, or name the framework with --driver");
    }
    List<String> queues = queues(url, managementUrl);
    // Only a framework names a queue after itself.
    return readers.stream()
        .filter(
            driver ->
                queues.contains(driver.name())
                    && driver.workers().usualQueue().equals(driver.name()))
        .findFirst()
        .map(driver -> new StoreDetector.Result(driver, prefix, List.of()))
        .orElse(new StoreDetector.Result(plain.get(), prefix, queues));
  }

  private List<String> queues(String url, Optional<String> managementUrl) throws IOException {
    try (QueueSource source = connection(url, managementUrl).open()) {
      DiscoveryResult found = source.discover(List.of("*"), Instant.now());
      if (found.failure().isPresent()) {
        throw new IOException(Text.plain(found.failure().get()));
      }
      return found.queues().stream().sorted().toList();
    }
  }

  private Connection connection(String url, Optional<String> managementUrl) {
    if (StoreKind.of(url) == StoreKind.SQS) {
      return new SqsConnection(
          SqsAddress.parse(url).endpoint(environment),
          QueueNames.PLAIN,
          Unacknowledged.RUNNING,
          Duration.ZERO);
    }
    RabbitEndpoint endpoint =
        RabbitUrl.parse(url)
            .with(
                Optional.empty(), Optional.empty(), managementUrl.map(RabbitUrl::parseManagement));
    return new RabbitConnection(
        endpoint,
        new Consumers(Unacknowledged.RUNNING, RabbitConnection.HELPERS, Optional.empty()));
  }
}
