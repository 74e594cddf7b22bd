package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.web.history.ChartRange;
import dev.queueautoscale.web.history.SummarySampler;
import dev.queueautoscale.web.http.Query;
import dev.queueautoscale.web.http.Response;
import dev.queueautoscale.web.http.WebServer.Route;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The dashboard's paths. */
public record Dashboard(SummarySampler sampler) {
  private static final Map<String, ChartRange> RANGES =
      Map.of("5m", ChartRange.MINUTES, "1h", ChartRange.HOUR, "24h", ChartRange.DAY);

  public Map<String, Route> routes() {
    Map<String, Route> routes = new HashMap<>();
    Assets.byPath().forEach((path, file) -> routes.put(path, query -> file));
    routes.put("/api/dashboard", this::overview);
    routes.put("/api/dashboard/workload", this::workload);
    return routes;
  }

  private Response overview(Query query) {
    String page = query.get("page").orElse("1");
    if (!page.matches("\\d{1,9}")) {
      return Response.text(400, "page must be a whole number");
    }
    return sampler
        .snapshot()
        .map(seen -> Overview.of(seen, query.get("filter").orElse(""), Integer.parseInt(page)))
        .map(Response::json)
        .orElseGet(() -> Response.text(503, sampler.trouble()));
  }

  private Response workload(Query query) {
    Optional<String> name = query.get("name");
    ChartRange range = RANGES.get(query.get("span").orElse("1h"));
    if (name.isEmpty() || range == null) {
      return Response.text(400, "give name=WORKLOAD, and span=5m, 1h or 24h");
    }
    return sampler
        .workload(name.get(), range)
        .map(Response::json)
        .orElse(Response.text(404, "no workload has that name"));
  }
}
