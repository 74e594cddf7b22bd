package dev.queueautoscale.brokers.rabbitmq;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.application.testing.TestClock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Policies and routes, on a server that answers as the management API does. */
class ManagementSourceTest {
  private static final String TOTALS =
      "[{'name': 'a', 'messages_ready': 1}, {'name': 'b', 'messages_ready': 1}]";
  private static final String BINDINGS =
      "[{'source': '', 'routing_key': 'a', 'destination': 'a'}, {'source': '', 'routing_key': 'b', 'destination': 'b'}]";

  private final TestClock clock = new TestClock();
  private volatile String fullList;
  private HttpServer server;
  private ManagementSource source;

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          String url = exchange.getRequestURI().toString();
          String queues = url.contains("effective_policy_definition") ? fullList : TOTALS;
          byte[] body =
              (url.contains("bindings") ? BINDINGS : queues).replace('\'', '"').getBytes(UTF_8);
          exchange.getResponseHeaders().set("Connection", "close");
          exchange.sendResponseHeaders(200, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    String address = "127.0.0.1:" + server.getAddress().getPort();
    var api = Optional.of(RabbitUrl.parseManagement("http://" + address));
    source =
        new ManagementSource(
            RabbitUrl.parse("amqp://" + address).with(Optional.empty(), Optional.empty(), api),
            new Consumers(Unacknowledged.RUNNING, "", Optional.empty()),
            Runnable::run);
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  private boolean keepsAWorker(String queue) {
    clock.sleep(ofSeconds(5));
    source.read(List.of(queue), clock.now());
    var seen = (ReadResult.Seen) source.read(List.of(queue), clock.now()).get(queue);
    return seen.reading().hints().wakeIn().isPresent();
  }

  @Test
  void aQueueThatAPolicyExpiresKeepsAWorkerUntilThePolicyIsSeenToBeGone() {
    fullList = "[{'name': 'a', 'effective_policy_definition': {'expires': 60000}}, {'name': 'b'}]";
    assertThat(keepsAWorker("a")).isTrue();
    assertThat(keepsAWorker("b")).isFalse();
    fullList = "broken";
    assertThat(keepsAWorker("a")).isTrue();
    fullList = "[{'name': 'a', 'effective_policy_definition': []}]";
    assertThat(keepsAWorker("a")).isFalse();
  }

  @Test
  void deadLettersForTheDefaultExchangeHideOnlyTheQueueThatTheirKeyNames() {
    String route = "[{'name': 'c', 'arguments': {'x-dead-letter-exchange': ''%s}}]";
    fullList = route.replace("%s", "");
    assertThat(source.discover(List.of("*"), clock.now()).queues()).containsOnly("a", "b");
    fullList = route.replace("%s", ", 'x-dead-letter-routing-key': 'b'");
    assertThat(source.discover(List.of("*"), clock.now()).queues()).containsOnly("a");
  }
}
