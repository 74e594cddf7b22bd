package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.web.history.History;
import dev.queueautoscale.web.history.Span;
import dev.queueautoscale.web.http.Query;
import dev.queueautoscale.web.http.Reply;
import dev.queueautoscale.web.http.Route;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** The dashboard's paths. */
public final class Dashboard {
  private static final Map<String, Span> SPANS =
      Map.of("5m", Span.MINUTES, "1h", Span.HOUR, "24h", Span.DAY);

  private final History history;
  private final Function<Object, String> json;

  public Dashboard(History history, Function<Object, String> json) {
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

  private Reply overview(Query query) {
    String page = query.get("page").orElse("1");
    if (!page.matches("\\d{1,9}")) {
      return Reply.text(400, "page must be a whole number");
    }
    return history
        .snapshot()
        .map(seen -> Overview.of(seen, query.get("filter").orElse(""), Integer.parseInt(page)))
        .map(overview -> Reply.json(json.apply(overview)))
        .orElseGet(() -> Reply.text(503, history.trouble()));
  }

  private Reply workload(Query query) {
    Optional<String> name = query.get("name");
    Span span = SPANS.get(query.get("span").orElse("1h"));
    if (name.isEmpty() || span == null) {
      return Reply.text(400, "give name=WORKLOAD, and span=5m, 1h or 24h");
    }
    return history
        .workload(name.get(), span)
        .map(past -> Reply.json(json.apply(past)))
        .orElse(Reply.text(404, "no workload has that name"));
  }
}
