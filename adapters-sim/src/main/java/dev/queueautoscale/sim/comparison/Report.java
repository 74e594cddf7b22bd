package dev.queueautoscale.sim.comparison;

import static java.util.stream.Collectors.joining;
import static org.apache.commons.text.StringEscapeUtils.escapeHtml4;

import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.sim.world.Timeline;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A comparison as one HTML page that loads nothing. */
public final class Report {
  private static final String PAGE =
      """
      <!doctype html>
      <html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
      <title>queue-autoscale simulation</title>
      <style>
      :root { color-scheme: light dark; --line: #2a7de1; --faint: #8886; }
      body { font: 15px/1.45 system-ui, sans-serif; max-width: 68rem; margin: 2rem auto; padding: 0 1rem; }
      h1 { font-size: 1.3rem; overflow-wrap: anywhere; } h3 { margin: 1.2rem 0 .2rem; font-size: 1rem; }
      .scroll { overflow-x: auto; } table { border-collapse: collapse; white-space: nowrap; }
      th, td { padding: .25rem .8rem; text-align: right; border-bottom: 1px solid var(--faint); }
      th { font-size: .75rem; } tr > :nth-child(2) { text-align: left; }
      .pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(20rem, 100%%), 1fr)); gap: 0 1.5rem; }
      figure { margin: 0; max-width: 34rem; } figcaption, small { font-size: .8rem; opacity: .75; font-weight: normal; }
      polyline, path { fill: none; } polyline { stroke: var(--line); stroke-width: 1.2; stroke-linejoin: round; }
      .axis { stroke: var(--faint); } .mark { stroke: #e5484d; stroke-dasharray: 4 3; } text { font-size: 11px; fill: currentColor; }
      </style>
      <h1>%s</h1><p>%s</p><div class="scroll"><table>%s</table></div><p><small>%s</small></p>
      <h2>Load</h2>%s%s</html>
      """;

  private Report() {}

  public static String html(Comparison comparison) {
    List<List<String>> rows = comparison.table();
    String table =
        IntStream.range(0, rows.size())
            .mapToObj(i -> row(rows.get(i), i == 0 ? "th" : "td"))
            .collect(joining("\n"));
    List<Timeline.Point> load = comparison.results().get(0).timeline();
    String slas =
        comparison.results().stream()
            .collect(Collectors.groupingBy(RunResult::sla, LinkedHashMap::new, Collectors.toList()))
            .values()
            .stream()
            .map(Report::section)
            .collect(joining());
    return PAGE.formatted(
        escapeHtml4(comparison.title()),
        escapeHtml4(comparison.conditions()),
        table,
        Comparison.COST_NOTE + " " + Comparison.RIVALS_NOTE,
        Chart.of(
            "Jobs a second",
            load,
            Timeline.Point::rate,
            load.stream().mapToDouble(Timeline.Point::rate).max().orElse(0),
            OptionalDouble.empty()),
        slas);
  }

  private static String row(List<String> cells, String tag) {
    return cells.stream()
        .map(cell -> "<" + tag + ">" + escapeHtml4(cell) + "</" + tag + ">")
        .collect(joining("", "<tr>", "</tr>"));
  }

  /** The charts of one SLA share their scales, so that they can be compared by eye. */
  private static String section(List<RunResult> results) {
    double sla = Seconds.of(results.get(0).sla());
    double mostWorkers =
        results.stream()
            .flatMap(result -> result.timeline().stream())
            .mapToDouble(Timeline.Point::workers)
            .max()
            .orElse(0);
    return "<h2>SLA of "
        + Seconds.text(results.get(0).sla())
        + "</h2>"
        + results.stream()
            .map(
                result ->
                    "<h3>"
                        + Comparison.label(result)
                        + " <small>"
                        + Figures.twoPlaces(result.score().latePercent())
                        + "% late, cost "
                        + Figures.twoPlaces(result.score().cost())
                        + "</small></h3><div class=\"pair\">"
                        + Chart.of(
                            "Workers",
                            result.timeline(),
                            Timeline.Point::workers,
                            mostWorkers,
                            OptionalDouble.empty())
                        + Chart.of(
                            "Oldest wait in seconds, up to twice the SLA (dashed)",
                            result.timeline(),
                            Timeline.Point::oldestAge,
                            2 * sla,
                            OptionalDouble.of(sla))
                        + "</div>")
            .collect(joining());
  }
}
