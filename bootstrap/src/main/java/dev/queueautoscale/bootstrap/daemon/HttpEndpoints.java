package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.history.History;
import dev.queueautoscale.bootstrap.wiring.Closeables;
import dev.queueautoscale.config.HttpConfig;
import dev.queueautoscale.host.time.SystemClock;
import dev.queueautoscale.host.time.WallClock;
import dev.queueautoscale.web.api.HistoryRoutes;
import dev.queueautoscale.web.dashboard.Dashboard;
import dev.queueautoscale.web.dashboard.SummarySampler;
import dev.queueautoscale.web.http.WebServer;
import dev.queueautoscale.web.http.WebServer.Route;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Optional;

/** Serves HTTP for a manager. */
public final class HttpEndpoints {
  private HttpEndpoints() {}

  /** Serves the dashboard alone, on a free loopback port. */
  public static String serveDashboard(ClusterApi api, History history, Closeables resources)
      throws IOException {
    var anyPort = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    return listen(
        new HttpConfig(anyPort, Optional.empty()),
        dashboard(api, history, false, resources),
        resources);
  }

  static Map<String, Route> dashboard(
      ClusterApi api, History history, boolean dryRun, Closeables resources) {
    SummarySampler sampler = new SummarySampler(api, new SystemClock());
    resources.add(new Periodic("dashboard", SummarySampler.TICK, sampler::tick));
    return new Dashboard(sampler, new HistoryRoutes(history, new WallClock()::now), dryRun)
        .routes();
  }

  /** Starts serving until {@code resources} are closed, and returns the address. */
  static String listen(HttpConfig http, Map<String, Route> routes, Closeables resources)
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
