package dev.queueautoscale.web.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.net.httpserver.Headers;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.queueautoscale.application.event.DaemonThreads;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Serves fixed routes to GET and HEAD, on threads of its own. */
public final class WebServer implements AutoCloseable {
  private static final int MOST_THREADS = 16;

  /** The page may load only its own files, and no other site may embed or read anything. */
  private static final Map<String, String> HEADERS =
      Map.ofEntries(
          Map.entry(
              "Content-Security-Policy",
              "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
                  + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
                  + " require-trusted-types-for 'script'"),
          Map.entry("Cross-Origin-Resource-Policy", "same-origin"),
          Map.entry("Referrer-Policy", "no-referrer"),
          Map.entry("X-Content-Type-Options", "nosniff"),
          Map.entry("Cache-Control", "no-store"),
          Map.entry("Allow", "GET, HEAD"));

  /** A health probe has no token to send. */
  public static final String HEALTH = "/healthz";

  /** Ends the path of a route that answers for any name there. */
  public static final String ANY = "{name}";

  /** What one path answers. */
  public interface Route {
    Response answer(Query query);
  }

  private final HttpServer server;
  private final ExecutorService threads;
  private final AccessCheck access;
  private final Map<String, Route> routes;

  public WebServer(InetSocketAddress address, Optional<String> token, Map<String, Route> routes)
      throws IOException {
    // The JDK's server would wait for ever on a client that stops half-way.
    System.setProperty("sun.net.httpserver.maxReqTime", "10");
    System.setProperty("sun.net.httpserver.maxRspTime", "30");
    this.access = new AccessCheck(token);
    this.routes = routes;
    this.server = HttpServer.create(address, 0);
    var noQueue = new SynchronousQueue<Runnable>();
    this.threads =
        new ThreadPoolExecutor(
            0, MOST_THREADS, 1, TimeUnit.MINUTES, noQueue, DaemonThreads.named("http"));
    server.setExecutor(threads);
    server.createContext("/", this::handle);
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  private void handle(HttpExchange exchange) throws IOException {
    try (exchange) {
      Response response = answer(exchange);
      byte[] body = response.body().getBytes(UTF_8);
      boolean bodyless = exchange.getRequestMethod().equals("HEAD") || body.length == 0;
      Headers headers = exchange.getResponseHeaders();
      headers.set("Content-Type", response.contentType());
      HEADERS.forEach(headers::set);
      if (response.status() == 401) {
        headers.set("WWW-Authenticate", "Basic realm=\"queue-autoscale\", charset=\"UTF-8\"");
      }
      exchange.sendResponseHeaders(response.status(), bodyless ? -1 : body.length);
      if (!bodyless) {
        exchange.getResponseBody().write(body);
      }
    }
  }

  private Response answer(HttpExchange exchange) {
    if (!Set.of("GET", "HEAD").contains(exchange.getRequestMethod())) {
      return Response.text(405, "this API only reads");
    }
    URI uri = exchange.getRequestURI();
    Route route =
        routes.getOrDefault(
            uri.getPath(),
            routes.getOrDefault(
                uri.getPath().replaceFirst("(?s)^(/[^/]+/[^/]+/).+", "$1" + ANY),
                query -> notFound()));
    Optional<Response> refusal =
        uri.getPath().equals(HEALTH)
            ? Optional.empty()
            : access.check(exchange.getRequestHeaders());
    return refusal.orElseGet(() -> route.answer(new Query(uri)));
  }

  private Response notFound() {
    return Response.text(
        404,
        routes.keySet().stream()
            .filter(path -> !path.startsWith("/assets/"))
            .sorted()
            .collect(joining(", ", "try ", "")));
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
