package dev.queueautoscale.web.api;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.web.http.Query;
import dev.queueautoscale.web.http.Response;
import dev.queueautoscale.web.http.WebServer;
import dev.queueautoscale.web.http.WebServer.LargeRoute;
import dev.queueautoscale.web.http.WebServer.Route;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;

/** The API's paths. */
public final class Routes {
  /** Many times the slowest tick that a dead Redis or database can cause. */
  static final Duration STALLED = ofSeconds(15);

  private static final String PROMETHEUS_TEXT = "text/plain; version=0.0.4; charset=utf-8";

  private static final String WORKLOADS = "/api/workloads/";

  private static final String NO_SUMMARY = "no leader has published a summary lately";

  private Routes() {}

  /** {@code prometheus} writes the metrics in Prometheus's format. */
  public static Map<String, Route> of(
      ClusterApi api, Supplier<Duration> sinceLastTick, Response.Body prometheus) {
    Map<String, Route> routes = new HashMap<>();
    routes.put(WebServer.HEALTH, query -> health(sinceLastTick.get()));
    routes.put("/metrics", (LargeRoute) query -> new Response(200, PROMETHEUS_TEXT, prometheus));
    routes.put("/api/cluster", (LargeRoute) query -> read(api::cluster));
    routes.put(
        "/api/cluster/metrics",
        (LargeRoute)
            query -> read(() -> Optional.of(api.clusterMetrics()).filter(rows -> !rows.isEmpty())));
    routes.put(WORKLOADS + WebServer.ANY, query -> workload(api, query));
    return routes;
  }

  /** An autoscaler that gets an error keeps its count, whereas it might read a null as 0. */
  private static Response workload(ClusterApi api, Query query) {
    String name = query.uri().getPath().substring(WORKLOADS.length());
    try {
      Optional<ClusterSummary> summary = api.cluster();
      if (summary.isEmpty()) {
        return Response.text(503, NO_SUMMARY);
      }
      Optional<WorkloadSummary> workload = summary.get().workload(name);
      if (workload.isEmpty()) {
        return Response.text(404, "no queue or group has that name; see /api/cluster");
      }
      return workload.get().desiredWorkers().isPresent()
          ? Response.json(workload.get())
          : Response.text(503, "the number of its workers is not known yet");
    } catch (StoreException e) {
      return Response.text(503, String.valueOf(e.getMessage()));
    }
  }

  /** An unreachable Redis is not ill health: restarting the manager would not mend it. */
  private static Response health(Duration sinceLastTick) {
    return sinceLastTick.compareTo(STALLED) < 0
        ? Response.text(200, "ok")
        : Response.text(503, "the loop last ran " + Seconds.text(sinceLastTick) + " ago");
  }

  private static Response read(Supplier<Optional<?>> value) {
    try {
      return value.get().map(Response::json).orElse(Response.text(503, NO_SUMMARY));
    } catch (StoreException e) {
      return Response.text(503, String.valueOf(e.getMessage()));
    }
  }
}
