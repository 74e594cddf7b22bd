package dev.queueautoscale.brokers.sqs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.queueautoscale.application.source.DiscoveryResult;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.Unacknowledged;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.brokers.testing.LocalSqs;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What ElasticMQ can't show, on a server that gives every request the same answer. */
class SqsSourceTest {
  private final TestClock clock = new TestClock();
  private final AtomicInteger requests = new AtomicInteger();
  private volatile int status = 200;
  private volatile String answer;
  private volatile String refusedAction = "none";
  private HttpServer server;
  private SqsSource source;

  static SqsSource source(URI url, QueueNames names) {
    var keys = new SqsEndpoint.AccessKeys("dummy", LocalSqs.SECRET, Optional.of("hunter2"));
    SqsEndpoint endpoint =
        new SqsEndpoint(
            LocalSqs.REGION,
            Optional.of(url),
            Optional.empty(),
            Optional.of(keys),
            Optional.empty());
    return new SqsSource(endpoint, names, Unacknowledged.RUNNING, ofSeconds(60));
  }

  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          requests.incrementAndGet();
          exchange.getRequestBody().readAllBytes();
          boolean refused =
              exchange.getRequestHeaders().getFirst("X-Amz-Target").endsWith(refusedAction);
          String text = refused ? "{'__type': 'com.amazonaws.sqs#QueueDoesNotExist'}" : answer;
          byte[] body = text.replace('\'', '"').getBytes(UTF_8);
          exchange.getResponseHeaders().set("Connection", "close");
          exchange.sendResponseHeaders(refused ? 400 : status, body.length);
          exchange.getResponseBody().write(body);
          exchange.close();
        });
    server.start();
    source =
        source(URI.create("http://127.0.0.1:" + server.getAddress().getPort()), QueueNames.PLAIN);
  }

  @AfterEach
  void stop() {
    source.close();
    server.stop(0);
  }

  private void waiting(int jobs) {
    answer =
        "{'QueueUrl': 'http://127.0.0.1/1/q', 'Attributes': {'ApproximateNumberOfMessages': '%d', 'ApproximateNumberOfMessagesNotVisible': '0', 'ApproximateNumberOfMessagesDelayed': '0'}}"
            .formatted(jobs);
  }

  private ReadResult next() {
    clock.sleep(ofSeconds(1));
    return source.read(List.of("q"), clock.now()).get("q");
  }

  private int requestsIn(int seconds) {
    requests.set(0);
    IntStream.range(0, seconds).forEach(second -> next());
    return requests.get();
  }

  private void withSla(int seconds) {
    WorkloadSettings usual = Profile.BALANCED.settings();
    source.knowWorkloads(
        List.of(
            Workload.inProcess(
                "q", "main", usual.withSla(usual.sla().withTarget(ofSeconds(seconds))))));
  }

  @ParameterizedTest
  @CsvSource({"30, 3", "122, 20", "602, 180", "86400, 300"})
  void anIdleQueueIsPolledAsSeldomAsItsSlaAllows(int sla, int pause) {
    waiting(0);
    withSla(sla);
    next();
    assertThat(requestsIn(5 * pause)).isEqualTo(5);
  }

  @Test
  void aQueueWithJobsIsPolledEachSecondAndTheirAgeCoversThePause() {
    waiting(0);
    withSla(122);
    next();
    waiting(7);
    requestsIn(19);
    assertThat(((ReadResult.Seen) next()).reading().oldestAge())
        .contains(new Age(ofSeconds(20), false, true));
    assertThat(requestsIn(10)).isEqualTo(10);
    waiting(0);
    assertThat(requestsIn(100)).isEqualTo(62);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "403 | {'__type': 'com.amazon.coral.service#AccessDeniedException', 'message': 'hunter2'} | grant the permission sqs:GetQueueUrl",
        "403 | {'__type': 'InvalidSignatureException', 'message': 'token:hunter2'} | refused the credentials",
        "400 | {'__type': 'com.amazonaws.sqs#QueueDoesNotExist'} | check its name, region",
        "503 | <html>hunter2</html> | status 503",
        "200 | <html>hunter2</html> | check region and endpoint",
        "200 | {} | check endpoint",
        "200 | {'QueueUrl': 'http://127.0.0.1/1/q'} | gave no counts"
      })
  void anyOtherAnswerIsNamedAndNeverAnEmptyQueue(int code, String body, String reason) {
    status = code;
    answer = body;
    assertThat(((ReadResult.Blind) next()).reason()).contains(reason).doesNotContain("hunter2");
  }

  private DiscoveryResult discoverAmong(String urls) {
    answer = "{'QueueUrls': [%s]}".formatted(urls);
    clock.sleep(ofSeconds(61));
    return source.discover(List.of("*"), clock.now());
  }

  @Test
  void aDiscoveredQueueThatIsSaidNotToExistIsEmptyOnlyOnceTheListHasLostIt() {
    refusedAction = "GetQueueUrl";
    assertThat(discoverAmong("'http://127.0.0.1/1/q'").queues()).containsOnly("q");
    assertThat(((ReadResult.Blind) next()).reason()).contains("permission sqs:GetQueueUrl");
    discoverAmong("");
    assertThat(((ReadResult.Seen) next()).reading().backlog()).isZero();
  }

  @Test
  void aListedQueueThatDiscoveryMayNotAskAboutIsNamed() {
    refusedAction = "ListDeadLetterSourceQueues";
    assertThat(discoverAmong("'http://127.0.0.1/1/q'").failure().orElseThrow())
        .contains("permission sqs:ListDeadLetterSourceQueues");
  }

  @ParameterizedTest
  @CsvSource({
    "shop., '', true, a.b:c, shop-a-b_c",
    "shop-, '', true, a.fifo, shop-a.fifo",
    "'', -live, false, a.fifo, a-live.fifo",
    "'', -live, false, a-live, a-live"
  })
  void anAppsNameBecomesThatInSqsAndBack(
      String prefix, String suffix, boolean maps, String queue, String inSqs) {
    QueueNames names = new QueueNames(prefix, suffix, maps, "");
    assertThat(names.inSqs(queue)).isEqualTo(inSqs);
    assertThat(names.inApp(inSqs).map(names::inSqs)).contains(inSqs);
  }
}
