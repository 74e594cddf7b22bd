package dev.queueautoscale.web.dashboard;

import dev.queueautoscale.application.history.Window;
import dev.queueautoscale.application.history.WorkloadRecord;
import dev.queueautoscale.domain.count.Figure;
import dev.queueautoscale.domain.count.Verdict;
import dev.queueautoscale.formats.text.BadInputException;
import dev.queueautoscale.web.api.HistoryRoutes;
import dev.queueautoscale.web.dashboard.SummarySampler.Latest;
import dev.queueautoscale.web.http.Query;
import dev.queueautoscale.web.http.Response;
import dev.queueautoscale.web.http.WebServer.Route;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;

/** The dashboard's paths, and those of the history that it draws. */
public record Dashboard(SummarySampler sampler, HistoryRoutes past, boolean dryRun) {
  /** How one workload of the list did over a window. */
  record Share(String name, Figure onTimePercent, Verdict verdict) {
    static Share of(WorkloadRecord record) {
      return new Share(record.name(), record.figures().onTimePercent(), record.verdict());
    }
  }

  record Shares(List<Share> shares) {}

  public Map<String, Route> routes() {
    Map<String, Route> routes = new HashMap<>(past.routes());
    Assets.byPath().forEach((path, file) -> routes.put(path, query -> file));
    routes.put("/api/dashboard", ofLatest(this::overview));
    routes.put("/api/dashboard/shares", ofLatest(this::shares));
    routes.put("/api/dashboard/workload", ofLatest(Dashboard::workload));
    return routes;
  }

  private Route ofLatest(BiFunction<Latest, Query, Optional<?>> read) {
    return query ->
        sampler
            .latest()
            .map(latest -> HistoryRoutes.answer(query, any -> read.apply(latest, query)))
            .orElseGet(() -> Response.text(503, sampler.trouble()));
  }

  private Optional<?> overview(Latest latest, Query query) {
    return Optional.of(Overview.of(latest, listing(latest, query), dryRun));
  }

  /** Apart from the overview, so that a slow or spoilt history leaves the page live. */
  private Optional<?> shares(Latest latest, Query query) {
    Window window = past.window(query);
    return Optional.of(
        new Shares(
            listing(latest, query).rows().stream()
                .flatMap(row -> past.history().totals(row.name(), window).stream())
                .map(Share::of)
                .toList()));
  }

  private static Optional<?> workload(Latest latest, Query query) {
    String name = query.get("name").orElseThrow(() -> new BadInputException("give name=WORKLOAD"));
    return WorkloadDetail.of(latest.summary(), name);
  }

  private static Listing listing(Latest latest, Query query) {
    String page = query.get("page").orElse("1");
    if (!page.matches("\\d{1,9}")) {
      throw new BadInputException("page must be a whole number");
    }
    return Listing.of(
        latest.summary().workloads(), query.get("filter").orElse(""), Integer.parseInt(page));
  }
}
