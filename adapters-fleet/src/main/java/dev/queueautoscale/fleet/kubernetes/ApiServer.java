package dev.queueautoscale.fleet.kubernetes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import dev.queueautoscale.application.platform.PlatformException;
import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.Text;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Requests to one API server, from any thread. Two are equal if their source is. */
public final class ApiServer {
  private static final Duration TIMEOUT = ofSeconds(10);
  private static final Duration REREAD = ofMinutes(1);
  private static final long MOST_RETRY_SECONDS = 300;
  private static final int PAGE = 500;
  private static final int LONGEST_MESSAGE = 300;

  private record Session(
      Access access, Credentials credentials, Tls tls, HttpClient http, Instant until) {}

  private final AccessSource source;
  private final ProgramRunner runner;
  private final InstantSource clock;
  private final Duration timeout;
  private final String namespace;
  private @Nullable Session session;
  private boolean refused;

  /** Reads the source, and connects only when it is first used. */
  public ApiServer(AccessSource source, ProgramRunner runner) throws PlatformException {
    this(source, runner, InstantSource.system(), TIMEOUT);
  }

  ApiServer(AccessSource source, ProgramRunner runner, InstantSource clock, Duration timeout)
      throws PlatformException {
    this.source = source.pinned();
    this.runner = runner;
    this.clock = clock;
    this.timeout = timeout;
    this.namespace = this.source.read().namespace();
  }

  /** That of the context, or of our own pod. */
  public String usualNamespace() {
    return namespace;
  }

  Instant now() {
    return clock.instant();
  }

  /** Hands on a list's items one at a time, since a whole list can be larger than the heap. */
  void list(String path, String query, Consumer<JsonNode> each) throws PlatformException {
    String next = "";
    do {
      String page =
          path
              + "?limit="
              + PAGE
              + query
              + (next.isEmpty() ? "" : "&continue=" + URLEncoder.encode(next, UTF_8));
      next = readPage(bodyOf(send("GET", page, "")), each);
    } while (!next.isEmpty());
  }

  /** Returns the token for the next page. */
  private static String readPage(byte[] body, Consumer<JsonNode> each) throws PlatformException {
    String next = "";
    boolean isList = false;
    try (JsonParser parser = Json.MAPPER.createParser(body)) {
      parser.nextToken();
      for (String field = parser.nextFieldName(); field != null; field = parser.nextFieldName()) {
        isList |= field.equals("items");
        if (parser.nextToken() == JsonToken.START_ARRAY && field.equals("items")) {
          while (parser.nextToken() == JsonToken.START_OBJECT) {
            each.accept(parser.readValueAsTree());
          }
        } else {
          JsonNode value = parser.readValueAsTree();
          next = field.equals("metadata") ? value.path("continue").asText("") : next;
        }
      }
    } catch (IOException e) {
      isList = false;
    }
    if (!isList) {
      throw notKubernetes();
    }
    return next;
  }

  static JsonNode json(HttpResponse<byte[]> response) throws PlatformException {
    try {
      return Json.MAPPER.readTree(bodyOf(response));
    } catch (IOException e) {
      throw notKubernetes();
    }
  }

  private static PlatformException notKubernetes() {
    return new PlatformException("the server's answer is not that of a Kubernetes API server");
  }

  private static byte[] bodyOf(HttpResponse<byte[]> response) throws PlatformException {
    int status = response.statusCode();
    if (status / 100 == 2) {
      return response.body();
    }
    String cause =
        switch (status) {
          case 401 -> "it refuses the credentials, which may have expired";
          case 409 -> "it keeps being changed at the same time";
          case 429 -> "it is overloaded";
          default -> messageIn(response.body());
        };
    long seconds =
        response
            .headers()
            .firstValue("Retry-After")
            .filter(text -> text.matches("\\d{1,9}"))
            .map(Long::parseLong)
            .orElse(0L);
    throw new PlatformException(
        "the API server answered " + status + (cause.isEmpty() ? "" : ": " + cause),
        ofSeconds(Math.min(seconds, MOST_RETRY_SECONDS)));
  }

  private static String messageIn(byte[] status) {
    try {
      String message = Text.plain(Json.MAPPER.readTree(status).path("message").asText(""));
      return message.substring(0, Math.min(message.length(), LONGEST_MESSAGE));
    } catch (IOException e) {
      return "";
    }
  }

  /** Credentials that are refused are fetched anew, and tried once more. */
  HttpResponse<byte[]> send(String method, String path, String body) throws PlatformException {
    HttpResponse<byte[]> response = send(session(), method, path, body);
    if (response.statusCode() != 401) {
      return response;
    }
    synchronized (this) {
      refused = true;
    }
    return send(session(), method, path, body);
  }

  private HttpResponse<byte[]> send(Session over, String method, String path, String body)
      throws PlatformException {
    URI server = over.access().server();
    HttpRequest.Builder request =
        HttpRequest.newBuilder(URI.create(server + path))
            .header("Accept", "application/json")
            .header("User-Agent", "queue-autoscale")
            .header(
                "Content-Type",
                method.equals("PATCH") ? "application/merge-patch+json" : "application/json")
            .method(
                method,
                body.isEmpty()
                    ? HttpRequest.BodyPublishers.noBody()
                    : HttpRequest.BodyPublishers.ofString(body));
    over.credentials()
        .token()
        .ifPresent(
            token -> request.header("Authorization", "Bearer " + token.replaceAll("[^!-~]", "")));
    // A request's own timeout would end with the headers, and leave the body to hang.
    var pending = over.http().sendAsync(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    try {
      return pending.get(timeout.toMillis(), TimeUnit.MILLISECONDS);
    } catch (TimeoutException e) {
      throw new PlatformException(server + " did not answer within " + Seconds.text(timeout));
    } catch (ExecutionException e) {
      throw new PlatformException(
          e.getCause() instanceof SSLException
              ? "TLS with "
                  + server
                  + " failed; check the certificate authority and any client certificate"
              : server + " can't be reached");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new PlatformException("the request was interrupted");
    } finally {
      pending.cancel(true);
    }
  }

  private synchronized Session session() throws PlatformException {
    Session last = session;
    Instant now = clock.instant();
    if (last != null && !refused && now.isBefore(last.until())) {
      return last;
    }
    Access access = source.read();
    Credentials credentials = access.credentials();
    if (access.plugin().isPresent()) {
      boolean stillGood =
          last != null
              && !refused
              && last.access().equals(access)
              && now.plus(REREAD).isBefore(last.credentials().expiry());
      credentials =
          stillGood
              ? requireNonNull(last).credentials()
              : Credentials.printedBy(access.plugin().get(), runner);
    }
    Tls tls = new Tls(access.authority(), credentials.certificate(), credentials.key());
    HttpClient http =
        last != null && last.tls().equals(tls)
            ? last.http()
            : HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .sslContext(tls.context())
                .build();
    refused = false;
    session = new Session(access, credentials, tls, http, now.plus(REREAD));
    return session;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof ApiServer server && source.equals(server.source);
  }

  @Override
  public int hashCode() {
    return source.hashCode();
  }
}
