package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.config.HttpConfig;
import dev.queueautoscale.host.time.SystemClock;
import dev.queueautoscale.host.time.WallClock;
import dev.queueautoscale.otel.sdk.Telemetry;
import dev.queueautoscale.web.api.HistoryRoutes;
import dev.queueautoscale.web.api.Routes;
import dev.queueautoscale.web.dashboard.Dashboard;
import dev.queueautoscale.web.history.SummarySampler;
import dev.queueautoscale.web.http.WebServer;
import dev.queueautoscale.web.http.WebServer.Route;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** Serves HTTP for a manager. */
public final class HttpEndpoints {
  private HttpEndpoints() {}

  /** Starts serving until {@code resources} are closed, and returns the address. */
  public static String serve(
      HttpConfig http,
      ClusterApi api,
      History history,
      Supplier<Duration> sinceLastTick,
      Telemetry telemetry,
      Closeables resources)
      throws IOException {
    Map<String, Route> routes = new HashMap<>(dashboard(api, history, resources));
    routes.putAll(Routes.of(api, sinceLastTick, telemetry::writePrometheusText));
    return listen(http, routes, resources);
  }

  /** Serves the dashboard alone, on a free loopback port. */
  public static String serveDashboard(ClusterApi api, History history, Closeables resources)
      throws IOException {
    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    return listen(
        new HttpConfig(anyPort, Optional.empty()), dashboard(api, history, resources), resources);
  }

  private static Map<String, Route> dashboard(
      ClusterApi api, History record, Closeables resources) {
    SummarySampler history = new SummarySampler(api::cluster, new SystemClock());
    resources.add(new Periodic("history", SummarySampler.TICK, history::tick));
    Map<String, Route> routes = new HashMap<>(new Dashboard(history).routes());
    routes.putAll(new HistoryRoutes(record, new WallClock()::now).routes());
    return routes;
  }

  private static String listen(HttpConfig http, Map<String, Route> routes, Closeables resources)
      throws IOException {
    try {
      WebServer server = resources.add(new WebServer(http.listen(), http.token(), routes));
      return "http://" + http.listen().getHostString() + ":" + server.port();
    } catch (IOException e) {
      throw new IOException(
          "can't listen on " + http + ": " + e.getMessage() + "; change http.listen", e);
    }
  }
}
