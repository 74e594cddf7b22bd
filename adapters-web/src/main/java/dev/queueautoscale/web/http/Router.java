package dev.queueautoscale.web.http;

import static java.util.concurrent.CompletableFuture.completedFuture;
import static java.util.stream.Collectors.joining;

import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.web.http.WebServer.Route;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpRequest;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Finds each request's answer. Routes run on a few threads, which bounds the memory that they take,
 * and those who ask for the same thing meanwhile share one answer.
 */
final class Router implements AutoCloseable {
  private static final int THREADS = 2;

  private final AccessCheck access;
  private final Map<String, Route> routes;
  private final Map<URI, CompletableFuture<Rendered>> underWay = new ConcurrentHashMap<>();
  private final AtomicBoolean failed = new AtomicBoolean();
  private final ExecutorService threads =
      Executors.newFixedThreadPool(THREADS, DaemonThreads.named("http-route"));

  private final ExecutorService largeThread =
      Executors.newSingleThreadExecutor(DaemonThreads.named("http-large"));

  Router(AccessCheck access, Map<String, Route> routes) {
    this.access = access;
    this.routes = routes;
  }

  /** Never blocks. */
  CompletableFuture<Rendered> answer(HttpRequest request) {
    Optional<URI> target = target(request);
    if (target.isEmpty()) {
      return atOnce(Response.text(400, "the request is malformed, or its head is too long"));
    }
    if (!Set.of(HttpMethod.GET, HttpMethod.HEAD).contains(request.method())) {
      return atOnce(Response.text(405, "this API only reads"));
    }
    URI uri = target.get();
    if (uri.getPath().equals(WebServer.HEALTH) && routes.containsKey(WebServer.HEALTH)) {
      return completedFuture(render(uri));
    }
    return access.check(request.headers()).map(Router::atOnce).orElseGet(() -> shared(uri));
  }

  private static Optional<URI> target(HttpRequest request) {
    try {
      return Optional.of(new URI(request.uri()))
          .filter(uri -> request.decoderResult().isSuccess() && !uri.isOpaque());
    } catch (URISyntaxException e) {
      return Optional.empty();
    }
  }

  private static CompletableFuture<Rendered> atOnce(Response response) {
    return completedFuture(new Rendered(response));
  }

  private CompletableFuture<Rendered> shared(URI uri) {
    CompletableFuture<Rendered> mine = new CompletableFuture<>();
    CompletableFuture<Rendered> earlier = underWay.putIfAbsent(uri, mine);
    if (earlier == null) {
      ExecutorService runner =
          route(uri.getPath()) instanceof WebServer.LargeRoute ? largeThread : threads;
      runner.execute(
          () -> {
            Rendered answer = render(uri);
            underWay.remove(uri);
            mine.complete(answer);
          });
    }
    return Objects.requireNonNullElse(earlier, mine);
  }

  private Rendered render(URI uri) {
    try {
      return new Rendered(route(uri.getPath()).answer(new Query(uri)));
    } catch (RuntimeException e) {
      // A fault of ours gets its trace, once.
      if (!failed.getAndSet(true)) {
        Thread own = Thread.currentThread();
        own.getUncaughtExceptionHandler().uncaughtException(own, e);
      }
      return new Rendered(Response.text(500, "the manager failed to answer; see its log"));
    }
  }

  private Route route(String path) {
    String withAnyName = path.replaceFirst("(?s)^(/[^/]+/[^/]+/).+", "$1" + WebServer.ANY);
    return routes.getOrDefault(path, routes.getOrDefault(withAnyName, query -> notFound()));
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
    threads.shutdownNow();
    largeThread.shutdownNow();
  }
}
