package dev.queueautoscale.web.api;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.StoreException;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.web.http.Response;
import dev.queueautoscale.web.http.Route;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;

/** The API's paths. */
public final class Routes {
  /** Many times the slowest tick that a dead Redis or database can cause. */
  static final Duration STALLED = ofSeconds(15);

  private Routes() {}

  /**
   * Makes the routes.
   *
   * @param prometheus the metrics in Prometheus's text format
   * @param json how values are written
   */
  public static Map<String, Route> of(
      ClusterApi api,
      Supplier<Duration> sinceLastTick,
      Supplier<String> prometheus,
      Function<Object, String> json) {
    return Map.of(
        "/healthz", new Route(query -> health(sinceLastTick.get()), true),
        "/metrics",
            new Route(
                query ->
                    new Response(200, "text/plain; version=0.0.4; charset=utf-8", prometheus.get()),
                false),
        "/api/cluster", new Route(query -> read(api::cluster, json), false),
        "/api/cluster/metrics",
            new Route(
                query ->
                    read(
                        () -> Optional.of(api.clusterMetrics()).filter(rows -> !rows.isEmpty()),
                        json),
                false));
  }

  /** An unreachable Redis is not ill health: restarting the manager would not mend it. */
  private static Response health(Duration sinceLastTick) {
    return sinceLastTick.compareTo(STALLED) < 0
        ? Response.text(200, "ok")
        : Response.text(503, "the loop last ran " + Seconds.text(sinceLastTick) + " ago");
  }

  private static Response read(Supplier<Optional<?>> value, Function<Object, String> json) {
    try {
      return value
          .get()
          .map(present -> Response.json(json.apply(present)))
          .orElse(Response.text(503, "no leader has published a summary lately"));
    } catch (StoreException e) {
      return Response.text(503, String.valueOf(e.getMessage()));
    }
  }
}
