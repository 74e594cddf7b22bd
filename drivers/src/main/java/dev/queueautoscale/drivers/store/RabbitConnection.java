package dev.queueautoscale.drivers.store;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.brokers.rabbitmq.Consumers;
import dev.queueautoscale.brokers.rabbitmq.RabbitEndpoint;
import dev.queueautoscale.brokers.rabbitmq.RabbitSources;
import dev.queueautoscale.brokers.rabbitmq.RabbitUrl;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;
import java.net.URL;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Queues in RabbitMQ, and the keys that say where that is. */
public record RabbitConnection(RabbitEndpoint endpoint, Consumers consumers) implements Connection {
  public static final Key<String> URL =
      Key.text("url", "The broker and its vhost.").required("amqp://localhost");
  public static final Key<RabbitEndpoint.Management> MANAGEMENT_URL =
      Key.text("management_url", "RabbitMQ's management API, which shows more than AMQP does.")
          .map(RabbitUrl::parseManagement);
  public static final Key<Path> CA_FILE =
      Key.path("ca_file", "PEM certificates to trust for the broker, in place of the JDK's.");

  /** The queues that frameworks keep beside their jobs, whichever of them a connection is for. */
  public static final String HELPERS =
      ".*\\.pidbox|celeryev\\..*|celery_delayed_\\d+|delay_.*_\\d+(_delay|_retry)?";

  public static final List<Key<?>> KEYS = List.of(URL, MANAGEMENT_URL, RedisKeys.PASSWORD, CA_FILE);

  public static boolean isNamedBy(Section block) {
    return RabbitUrl.isOne(block.value(URL).peek());
  }

  public static Optional<RabbitEndpoint> endpoint(Section block) {
    Optional<RabbitEndpoint> named = block.find(URL.map(RabbitUrl::parse));
    Optional<RabbitEndpoint.Management> api = block.find(MANAGEMENT_URL);
    Optional<String> password = block.find(RedisKeys.PASSWORD);
    Optional<Path> caFile = block.find(CA_FILE);
    boolean tls =
        named.map(RabbitEndpoint::tls).orElse(true)
            || api.filter(at -> at.url().startsWith("https")).isPresent();
    if (caFile.isPresent() && !RedisKeys.holdsCertificates(caFile.get())) {
      block.problem(
          CA_FILE,
          "must name a readable file of PEM certificates, which " + caFile.get() + " is not");
    } else if (caFile.isPresent() && !tls) {
      block.problem(CA_FILE, "is set, but the URL would connect without TLS; start it with amqps");
    }
    // The password that everybody knows is a common word, too.
    Stream.concat(
            named.map(RabbitEndpoint::login).stream(),
            api.flatMap(RabbitEndpoint.Management::login).stream())
        .map(RabbitEndpoint.Login::password)
        .filter(secret -> !secret.equals("guest"))
        .forEach(block::hide);
    return named.map(endpoint -> endpoint.with(password, caFile, api));
  }

  @Override
  public String location() {
    return endpoint.location();
  }

  @Override
  public QueueSource open() {
    return RabbitSources.open(endpoint, consumers);
  }

  @Override
  public String description() {
    return endpoint + endpoint.management().map(api -> ", through " + api.url()).orElse("");
  }

  @Override
  public boolean listsQueues() {
    return endpoint.management().isPresent();
  }

  @Override
  public Optional<String> keyToListQueues() {
    return Optional.of(MANAGEMENT_URL.name());
  }
}
