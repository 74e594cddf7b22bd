package dev.queueautoscale.sim.comparison;

import static dev.queueautoscale.domain.text.Figures.twoPlaces;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.html.ReportPage;
import dev.queueautoscale.formats.html.ReportPage.Chart;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.Timeline.Stretch;
import java.time.Duration;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.ToDoubleFunction;

/** A comparison as a page of charts. */
public final class ComparisonPage {
  private ComparisonPage() {}

  public static String html(Comparison comparison) {
    RunResult first = comparison.results().get(0);
    double busiest = most(List.of(first), Stretch::rate);
    ReportPage page =
        new ReportPage(comparison.title())
            .paragraph(comparison.conditions())
            .table(comparison.table())
            .note(Comparison.NOTES)
            .heading("Load")
            .charts(chart("Jobs a second", first, Stretch::rate, busiest, OptionalDouble.empty()));
    for (Duration sla : comparison.results().stream().map(RunResult::sla).distinct().toList()) {
      List<RunResult> runs =
          comparison.results().stream().filter(run -> run.sla().equals(sla)).toList();
      addSection(page.heading("SLA of " + Seconds.text(sla)), runs, Seconds.of(sla));
    }
    return page.html();
  }

  /** The charts of one SLA share their scales, so that they can be compared by eye. */
  private static void addSection(ReportPage page, List<RunResult> runs, double sla) {
    double mostWorkers = most(runs, Stretch::workers);
    String waits = "Oldest wait in seconds, up to twice the SLA (dashed)";
    for (RunResult run : runs) {
      Score score = run.score();
      page.subheading(run.label())
          .note(twoPlaces(score.latePercent()) + "% late, cost " + twoPlaces(score.cost()))
          .charts(
              chart("Workers", run, Stretch::workers, mostWorkers, OptionalDouble.empty()),
              chart(waits, run, Stretch::oldestAge, 2 * sla, OptionalDouble.of(sla)));
    }
  }

  private static Chart chart(
      String caption,
      RunResult run,
      ToDoubleFunction<Stretch> value,
      double top,
      OptionalDouble mark) {
    List<Double> seconds = run.timeline().stream().map(Stretch::second).toList();
    List<Double> values =
        run.timeline().stream().map(each -> Comparison.rounded(value.applyAsDouble(each))).toList();
    return new Chart(caption, seconds, values, top, mark);
  }

  private static double most(List<RunResult> runs, ToDoubleFunction<Stretch> value) {
    return runs.stream().flatMap(run -> run.timeline().stream()).mapToDouble(value).max().orElse(0);
  }
}
