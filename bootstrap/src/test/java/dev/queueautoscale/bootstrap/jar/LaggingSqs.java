package dev.queueautoscale.bootstrap.jar;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.queueautoscale.brokers.testing.LocalSqs;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;

/** A proxy that gives one queue's counts as they were a while ago, and passes on anything else. */
final class LaggingSqs implements AutoCloseable {
  private static final String COUNTS = "AmazonSQS.GetQueueAttributes";

  final AtomicInteger requests = new AtomicInteger();
  private final HttpClient client =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
  private final ScheduledExecutorService sampler = Executors.newSingleThreadScheduledExecutor();
  private final NavigableMap<Instant, HttpResponse<byte[]>> past = new ConcurrentSkipListMap<>();
  private final URI upstream;
  private final Duration lag;
  private final HttpServer server;

  LaggingSqs(LocalSqs sqs, String queue, Duration lag) throws IOException {
    this.upstream = sqs.url();
    this.lag = lag;
    byte[] question =
        "{\"QueueUrl\": \"%s\", \"AttributeNames\": [\"All\"]}"
            .formatted(sqs.queue(queue))
            .getBytes(UTF_8);
    past.put(Instant.MIN, ask(COUNTS, question));
    sampler.scheduleWithFixedDelay(
        () -> {
          HttpResponse<byte[]> counts = ask(COUNTS, question);
          past.put(Instant.now(), counts);
        },
        0,
        250,
        TimeUnit.MILLISECONDS);
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::answer);
    server.start();
  }

  String url() {
    return "http://127.0.0.1:" + server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      requests.incrementAndGet();
      String action = exchange.getRequestHeaders().getFirst("X-Amz-Target");
      byte[] question = exchange.getRequestBody().readAllBytes();
      HttpResponse<byte[]> answer =
          action.equals(COUNTS)
              ? past.floorEntry(Instant.now().minus(lag)).getValue()
              : ask(action, question);
      exchange.sendResponseHeaders(answer.statusCode(), answer.body().length);
      exchange.getResponseBody().write(answer.body());
    }
  }

  private HttpResponse<byte[]> ask(String action, byte[] question) {
    HttpRequest request =
        HttpRequest.newBuilder(upstream)
            .header("X-Amz-Target", action)
            .header("Content-Type", "application/x-amz-json-1.0")
            .POST(HttpRequest.BodyPublishers.ofByteArray(question))
            .build();
    return client.sendAsync(request, HttpResponse.BodyHandlers.ofByteArray()).join();
  }

  @Override
  public void close() {
    sampler.shutdownNow();
    server.stop(0);
  }
}
