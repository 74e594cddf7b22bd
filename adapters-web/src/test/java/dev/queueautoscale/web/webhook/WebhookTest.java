package dev.queueautoscale.web.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.sun.net.httpserver.HttpServer;
import dev.queueautoscale.application.alert.Alert;
import dev.queueautoscale.application.testing.TestClock;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WebhookTest {
  private static final Alert ALERT =
      new Alert(
          "shop",
          Alert.Kind.BREACH,
          TestClock.START,
          List.of(new Alert.Subject("<!channel> \"q\"", "a job has waited 40 s")));

  private final TestClock clock = new TestClock();
  private final List<String> bodies = new CopyOnWriteArrayList<>();
  private final BlockingQueue<String> problems = new LinkedBlockingQueue<>();
  private final BlockingQueue<String> accepted = new LinkedBlockingQueue<>();
  private HttpServer receiver;

  private void send(AlertFormat format, int... statuses) throws IOException {
    receiver = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    receiver.createContext(
        "/",
        exchange -> {
          try (exchange) {
            bodies.add(new String(exchange.getRequestBody().readAllBytes(), UTF_8));
            int status = statuses[Math.min(bodies.size(), statuses.length) - 1];
            exchange.sendResponseHeaders(status, -1);
            if (status == 200) {
              accepted.add(bodies.get(bodies.size() - 1));
            }
          }
        });
    receiver.start();
    try (Webhook webhook =
        new Webhook(
            URI.create("http://127.0.0.1:" + receiver.getAddress().getPort() + "/hunter2"),
            format,
            clock,
            problems::add)) {
      webhook.accept(ALERT);
    }
  }

  @AfterEach
  void close() {
    receiver.stop(0);
  }

  @Test
  void postsJsonAndTriesAgainAfterAnError() throws Exception {
    send(AlertFormat.JSON, 503, 429, 200);
    JsonNode body = new ObjectMapper().readTree(accepted.poll(30, TimeUnit.SECONDS));
    assertThat(List.of(body.path("kind").asText(), body.at("/subjects/0/workload").asText()))
        .containsExactly("breach", "<!channel> \"q\"");
    assertThat(bodies).hasSize(3);
  }

  @Test
  void aNameStaysTextInSlack() throws Exception {
    send(AlertFormat.SLACK, 200);
    assertThat(
            new ObjectMapper().readTree(accepted.poll(30, TimeUnit.SECONDS)).path("text").asText())
        .isEqualTo("shop: Jobs are late\n&lt;!channel&gt; \"q\": a job has waited 40 s");
  }

  @ParameterizedTest
  @CsvSource({"500, 4", "404, 1"})
  void givesUpInTheEndAndSaysSoWithoutTheUrl(int status, int tries) throws Exception {
    send(AlertFormat.JSON, status);
    assertThat(problems.poll(30, TimeUnit.SECONDS))
        .contains("answered " + status)
        .doesNotContain("hunter2");
    assertThat(bodies).hasSize(tries);
  }
}
