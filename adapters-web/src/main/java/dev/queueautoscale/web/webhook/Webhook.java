package dev.queueautoscale.web.webhook;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.alert.Alert;
import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.time.Clock;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Posts alerts to one URL, on a thread of its own, so that a slow receiver holds nothing up. */
public final class Webhook implements Consumer<Alert>, AutoCloseable {
  private static final List<Duration> RETRY_AFTER =
      List.of(ofSeconds(1), ofSeconds(5), ofSeconds(25));
  private static final Duration TIMEOUT = ofSeconds(10);
  private static final Duration LAST_CALL = ofSeconds(2);
  private static final int MOST_QUEUED = 100;
  private static final int TOO_MANY_REQUESTS = 429;

  private final URI url;
  private final AlertFormat format;
  private final Clock clock;
  private final Consumer<String> problems;
  private final ExecutorService thread;
  private @Nullable HttpClient client;

  /** The URL is a secret, and is in nothing that goes to {@code problems}. */
  public Webhook(URI url, AlertFormat format, Clock clock, Consumer<String> problems) {
    this.url = url;
    this.format = format;
    this.clock = clock;
    this.problems = problems;
    String dropped = "an alert was dropped, since " + url.getHost() + " is not taking them";
    this.thread = DaemonThreads.queue("webhook", MOST_QUEUED, () -> problems.accept(dropped));
  }

  @Override
  public void accept(Alert alert) {
    thread.execute(() -> deliver(alert));
  }

  private void deliver(Alert alert) {
    String body = format.body(alert);
    Delivery delivery = post(body);
    for (Duration wait : RETRY_AFTER) {
      if (delivery.worthRetrying()) {
        clock.sleep(wait);
        delivery = post(body);
      }
    }
    String what = "the alert '" + alert.kind().title() + "' was not delivered to " + url.getHost();
    delivery.failure().ifPresent(why -> problems.accept(what + ": " + why));
  }

  private record Delivery(Optional<String> failure, boolean worthRetrying) {}

  private Delivery post(String body) {
    if (client == null) {
      client =
          HttpClient.newBuilder()
              .version(HttpClient.Version.HTTP_1_1)
              .connectTimeout(TIMEOUT)
              .build();
    }
    HttpRequest.Builder request =
        HttpRequest.newBuilder(url)
            .header("Content-Type", "application/json")
            .POST(HttpRequest.BodyPublishers.ofString(body));
    if (url.getUserInfo() != null) {
      byte[] user = url.getUserInfo().getBytes(UTF_8);
      request.header("Authorization", "Basic " + Base64.getEncoder().encodeToString(user));
    }
    CompletableFuture<HttpResponse<Void>> sent =
        client.sendAsync(request.build(), HttpResponse.BodyHandlers.discarding());
    try {
      // The client's own timeout does not cover a body that never ends.
      int status = sent.copy().orTimeout(TIMEOUT.toSeconds(), TimeUnit.SECONDS).join().statusCode();
      return new Delivery(
          status / 100 == 2 ? Optional.empty() : Optional.of("it answered " + status),
          status >= 500 || status == TOO_MANY_REQUESTS);
    } catch (CompletionException e) {
      sent.cancel(true);
      return new Delivery(
          Optional.of(Objects.requireNonNullElse(e.getCause(), e).getClass().getSimpleName()),
          true);
    }
  }

  @Override
  public void close() {
    DaemonThreads.finish(thread, LAST_CALL);
  }
}
