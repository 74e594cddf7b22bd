package dev.queueautoscale.web.dashboard;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.application.history.HistoryException;
import dev.queueautoscale.application.history.HistoryStore;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.testing.FakePlatform;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.Workloads;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.web.api.HistoryRoutes;
import dev.queueautoscale.web.http.WebServer;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class DashboardTest {
  private static final String ODD = "Z & ü+50%=?";

  private final HttpClient client = HttpClient.newHttpClient();
  private final TestCluster cluster =
      TestCluster.of(
          Stream.concat(
                  IntStream.range(10, 30).mapToObj(n -> Workloads.queue("idle-" + n, 0, 2)),
                  Stream.of(
                      Workloads.queue("warm", 1, 2),
                      Workloads.queue(ODD, 0, 2),
                      Workloads.queue("zealous", 0, 2)))
              .toArray(Workload[]::new));
  private final SummarySampler sampler =
      new SummarySampler(new ClusterApi(cluster.store.link()), cluster.clock);
  private final HistoryStore spoilt =
      (HistoryStore)
          Proxy.newProxyInstance(
              getClass().getClassLoader(),
              new Class<?>[] {HistoryStore.class},
              (store, method, arguments) -> {
                throw new HistoryException("the history is spoilt");
              });
  private final Dashboard dashboard =
      new Dashboard(
          sampler, new HistoryRoutes(new History(spoilt, () -> {}), cluster.clock::now), false);
  private WebServer server;

  @BeforeEach
  void serve() throws IOException {
    server =
        new WebServer(
            new InetSocketAddress("127.0.0.1", 0), Optional.of("sesame"), dashboard.routes());
  }

  @AfterEach
  void close() {
    server.close();
  }

  private void runWithOneQueueLate() {
    cluster.host("a", 10).start();
    cluster.source.flood("zealous");
    cluster.run(30);
    sampler.tick();
  }

  private HttpResponse<String> get(String path, String token) throws Exception {
    return client.send(
        HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + server.port() + path))
            .header("Authorization", "Bearer " + token)
            .build(),
        HttpResponse.BodyHandlers.ofString());
  }

  private HttpResponse<String> get(String path) throws Exception {
    return get(path, "sesame");
  }

  private Overview overview(String filter, int page) {
    return Overview.of(
        sampler.latest().orElseThrow(),
        Listing.of(cluster.summary().workloads(), filter, page),
        false);
  }

  @Test
  void aWorkloadHasItsOwnWorkersWithTheirHostsAndStates() throws Exception {
    runWithOneQueueLate();
    JsonNode detail =
        new ObjectMapper().readTree(get("/api/dashboard/workload?name=zealous").body());
    assertThat(detail.path("workers"))
        .hasSize(2)
        .allMatch(worker -> worker.path("host").asText().equals("a") && worker.has("pid"));
    assertThat(detail.path("worker_states").path(detail.at("/workers/0/state").asText()).asInt())
        .isEqualTo(2);
  }

  @Test
  void aFleetThatWasNeverReadHasNoNumberOfWorkers() {
    FakePlatform platform = new FakePlatform();
    platform.readFailure = Optional.of(new PlatformException("403"));
    TestCluster remote =
        TestCluster.of(Workloads.queue("pods", 0, 8).runBy(Optional.of(platform.fleet())));
    remote.host("a", 10).start();
    remote.run(30);

    WorkloadRow row = WorkloadRow.of(remote.summary().workload("pods").orElseThrow());
    assertThat(row.currentWorkers()).isEmpty();
    assertThat(row.targetWorkers()).isEmpty();
    assertThat(new ClusterApi(remote.store.link()).clusterMetrics())
        .isNotEmpty()
        .noneMatch(metric -> metric.name().contains("workload_workers"));
  }

  @Test
  void aSpoiltHistoryLeavesThePresentReadable() throws Exception {
    runWithOneQueueLate();
    assertThat(get("/api/dashboard").statusCode()).isEqualTo(200);
    assertThat(get("/api/dashboard/shares"))
        .extracting(HttpResponse::statusCode, HttpResponse::body)
        .containsExactly(503, "the history is spoilt\n");
  }

  @Test
  void theListIsWorstFirstAndPagedAndTheTallyIgnoresTheFilter() {
    runWithOneQueueLate();
    Overview all = overview("", 0);
    assertThat(all.listing().rows())
        .extracting(WorkloadRow::name)
        .hasSize(Listing.PAGE_SIZE)
        .startsWith("zealous", "warm", ODD, "idle-10");

    Overview idle = overview(" IDLE ", 99);
    assertThat(idle.listing().page()).isEqualTo(2);
    assertThat(idle.listing().rows()).extracting(WorkloadRow::name).hasSize(5).endsWith("idle-29");
    assertThat(idle.tally()).isEqualTo(new TroubleCounts(23, 1, 0, 0, 0, 0, 0));
  }

  @Test
  void aWorkloadIsFoundByAnyName() throws Exception {
    runWithOneQueueLate();
    String name = URLEncoder.encode(ODD, UTF_8);
    assertThat(get("/api/dashboard/workload?name=" + name).body())
        .contains("\"name\" : \"" + ODD + "\"");
    assertThat(get("/api/dashboard?filter=" + name).body()).contains("\"matching\" : 1,", ODD);
  }

  @Test
  void aManagersRowLeavesOutWhatGrowsWithTheWorkloads() throws Exception {
    runWithOneQueueLate();
    JsonNode row = new ObjectMapper().readTree(get("/api/dashboard").body()).at("/managers/0");
    assertThat(row.fieldNames())
        .toIterable()
        .contains("manager_id", "is_leader", "cpu_percent", "restart_rolling", "restart_halted")
        .doesNotContain(
            "queue_workers", "group_workers", "unsized_workloads", "restart", "workers");
  }

  @Test
  void whatCannotBeAnsweredSaysWhy() throws Exception {
    assertThat(get("/api/dashboard").statusCode()).isEqualTo(503);
    runWithOneQueueLate();
    assertThat(get("/api/dashboard/workload?name=other").statusCode()).isEqualTo(404);
    for (String bad : List.of("?page=x", "?page=99999999999", "/workload", "/shares?since=1y")) {
      assertThat(get("/api/dashboard" + bad).statusCode()).as(bad).isEqualTo(400);
    }
  }

  @Test
  void everyPathAsksABrowserForTheToken() throws Exception {
    for (String path :
        Stream.concat(dashboard.routes().keySet().stream(), Stream.of("/other")).toList()) {
      HttpResponse<String> refusal = get(path, "wrong");
      assertThat(refusal.statusCode()).as(path).isEqualTo(401);
      assertThat(refusal.headers().firstValue("WWW-Authenticate"))
          .get()
          .asString()
          .startsWith("Basic ");
    }
  }

  @Test
  void thePageIsShutOffFromOtherSites() throws Exception {
    HttpResponse<String> page = get("/");
    assertThat(page.body()).contains("assets/main.js");
    assertThat(page.headers().firstValue("Content-Security-Policy"))
        .get()
        .asString()
        .contains("default-src 'none'", "frame-ancestors 'none'")
        .doesNotContain("unsafe");
    assertThat(page.headers().firstValue("Cross-Origin-Resource-Policy")).contains("same-origin");
    assertThat(page.headers().firstValue("Access-Control-Allow-Origin")).isEmpty();
  }
}
