package dev.queueautoscale.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.testing.Specimens;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestStore;
import dev.queueautoscale.web.http.WebServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class RoutesTest {
  private final TestCluster cluster = Specimens.overloaded();
  private final TestStore.Link link = cluster.store.link();
  private Duration sinceLastTick = ofSeconds(1);
  private WebServer server;

  private void serve(Optional<String> token) throws IOException {
    server =
        new WebServer(
            new InetSocketAddress("127.0.0.1", 0),
            token,
            Routes.of(
                new ClusterApi(link),
                () -> sinceLastTick,
                out -> out.write("metric 1\n".getBytes(UTF_8))));
  }

  @AfterEach
  void close() {
    server.close();
  }

  /** A bare socket, since HTTP clients won't send a Host header of our choosing. */
  private String send(String request, String header) throws IOException {
    try (Socket socket = new Socket("127.0.0.1", server.port())) {
      socket
          .getOutputStream()
          .write((request + " HTTP/1.0\r\n" + header + "\r\n\r\n").getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  private String get(String path) throws IOException {
    return send("GET " + path, "Host: localhost:9464");
  }

  @Test
  void servesTheSummaryItsRowsAndTheMetrics() throws IOException {
    serve(Optional.empty());
    assertThat(get("/api/cluster")).contains(" 200 ", "application/json", "\"leader_id\" : \"a\"");
    assertThat(get("/api/cluster/metrics")).contains(" 200 ", "queue_autoscale_cluster_managers");
    assertThat(get("/metrics")).contains(" 200 ", "version=0.0.4").endsWith("metric 1\n");
    assertThat(get("/other")).contains(" 404 ");
    assertThat(send("POST /api/cluster", "Host: localhost")).contains(" 405 ");
  }

  @Test
  void healthFollowsTheLoopAndNotTheStore() throws IOException {
    serve(Optional.empty());
    link.cut = true;
    assertThat(get("/api/cluster")).contains(" 503 ", "the link is cut");
    assertThat(get("/healthz")).contains(" 200 ");
    sinceLastTick = Routes.STALLED;
    assertThat(get("/healthz")).contains(" 503 ");
  }

  @Test
  void aTokenGuardsAllButHealth() throws IOException {
    serve(Optional.of("sesame"));
    assertThat(get("/metrics")).contains(" 401 ");
    assertThat(send("GET /metrics", "Authorization: Bearer wrong")).contains(" 401 ");
    assertThat(send("GET /metrics", "Authorization: Bearer sesame")).contains(" 200 ");
    assertThat(get("/healthz")).contains(" 200 ");
  }

  @Test
  void withoutATokenARequestMadeUnderAnotherSitesNameIsRefused() throws IOException {
    serve(Optional.empty());
    assertThat(send("GET /api/cluster", "Host: localhost.example")).contains(" 403 ");
  }
}
