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
  private static final Map<String, ChartRange> SPANS =
      Map.of("5m", ChartRange.MINUTES, "1h", ChartRange.HOUR, "24h", ChartRange.DAY);

  private final SummarySampler history;
  private final Function<Object, String> json;

  public Dashboard(SummarySampler history, Function<Object, String> json) {
    this.history = history;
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
    return history
        .snapshot()
        .map(seen -> Overview.of(seen, query.get("filter").orElse(""), Integer.parseInt(page)))
        .map(overview -> Response.json(json.apply(overview)))
        .orElseGet(() -> Response.text(503, history.trouble()));
  }

  private Response workload(Query query) {
    Optional<String> name = query.get("name");
    ChartRange span = SPANS.get(query.get("span").orElse("1h"));
    if (name.isEmpty() || span == null) {
      return Response.text(400, "give name=WORKLOAD, and span=5m, 1h or 24h");
    }
    return history
        .workload(name.get(), span)
        .map(past -> Response.json(json.apply(past)))
        .orElse(Response.text(404, "no workload has that name"));
  }
}
