package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.web.history.ChartRange;
import dev.queueautoscale.web.history.SummarySampler;
import dev.queueautoscale.web.http.Query;
import dev.queueautoscale.web.http.Response;
import dev.queueautoscale.web.http.Route;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The dashboard's paths. */
public final class Dashboard {
  private static final Map<String, ChartRange> RANGES =
      Map.of("5m", ChartRange.MINUTES, "1h", ChartRange.HOUR, "24h", ChartRange.DAY);

  private final SummarySampler sampler;
  private final Function<Object, String> json;

  public Dashboard(SummarySampler sampler, Function<Object, String> json) {
    this.sampler = sampler;
    this.json = json;
  }

  public Map<String, Route> routes() {
    Map<String, Route> routes = new HashMap<>();
    Assets.byPath().forEach((path, file) -> routes.put(path, new Route(query -> file, false)));
    routes.put("/api/dashboard", new Route(this::overview, false));
    routes.put("/api/dashboard/workload", new Route(this::workload, false));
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
        .map(overview -> Response.json(json.apply(overview)))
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
        .map(past -> Response.json(json.apply(past)))
        .orElse(Response.text(404, "no workload has that name"));
  }
}
