package dev.queueautoscale.sim.comparison;

import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.json.PublicJson;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.WorkerModel;
import java.util.ArrayList;
import java.util.List;

/** The results of one simulation, with what they were run on. */
public record Comparison(
    String source,
    Trace trace,
    WorkloadSettings settings,
    WorkerModel model,
    View view,
    List<RunResult> results) {
  static final String RIVALS_NOTE =
      "The Horizon and HPA rules are models of the published algorithms, not the products.";
  static final String COST_NOTE = "Cost is worker time paid for over work done; 1.00 is the limit.";

  /** One result as JSON gives it. */
  record Row(
      String strategy,
      double slaSeconds,
      boolean meetsSla,
      double latePercent,
      double cost,
      double startsPerHour,
      double meanWaitSeconds,
      double workerHours,
      int peakWorkers) {}

  /** The whole as JSON gives it. */
  record Json(
      String source,
      long jobs,
      double seconds,
      double workSeconds,
      int percentile,
      int workerMin,
      int workerMax,
      double bootSeconds,
      View view,
      List<Row> results) {}

  public String json() {
    return PublicJson.of(
            new Json(
                source,
                trace.jobs(),
                trace.lastArrival(),
                rounded(trace.workSeconds()),
                settings.sla().percentile(),
                settings.workers().min(),
                settings.workers().max(),
                Seconds.of(model.boot()),
                view,
                results.stream().map(Comparison::row).toList()))
        + "\n";
  }

  public String text() {
    return Text.plain(title())
        + "\n"
        + conditions()
        + "\n\n"
        + Text.table(table())
        + "\n"
        + COST_NOTE
        + "\n"
        + RIVALS_NOTE
        + "\n";
  }

  String title() {
    return source
        + ": "
        + Figures.count(trace.jobs(), "job")
        + " of "
        + Seconds.text(trace.workSeconds() / (double) trace.jobs())
        + " on average, over "
        + Math.round(trace.lastArrival())
        + " s";
  }

  String conditions() {
    return "Workers: "
        + settings.workers().min()
        + " to "
        + settings.workers().max()
        + ", booting in "
        + Seconds.text(model.boot())
        + ". The SLA is met when "
        + settings.sla().percentile()
        + "% of jobs are on time.";
  }

  List<List<String>> table() {
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        List.of(
            "SLA",
            "STRATEGY",
            "MET",
            "LATE",
            "COST",
            "WORKER-HOURS",
            "STARTS/H",
            "PEAK",
            "MEAN WAIT"));
    for (RunResult result : results) {
      Score score = result.score();
      rows.add(
          List.of(
              Seconds.text(result.sla()),
              label(result),
              result.meetsSla() ? "yes" : "no",
              Figures.twoPlaces(score.latePercent()) + "%",
              Figures.twoPlaces(score.cost()),
              Figures.twoPlaces(score.workerHours()),
              String.valueOf(Math.round(score.startsPerHour())),
              String.valueOf(score.peakWorkers()),
              Seconds.text(score.meanWaitSeconds())));
    }
    return rows;
  }

  static String label(RunResult result) {
    return switch (result.rule()) {
      case DEADLINE, HYBRID -> Names.of(result.rule());
      case HORIZON_RULE -> "Horizon rule";
      case HPA_RULE -> "HPA rule";
      case FIXED_POOL -> "fixed pool of " + result.score().peakWorkers();
    };
  }

  private static Row row(RunResult result) {
    Score score = result.score();
    return new Row(
        Names.of(result.rule()),
        Seconds.of(result.sla()),
        result.meetsSla(),
        rounded(score.latePercent()),
        rounded(score.cost()),
        rounded(score.startsPerHour()),
        rounded(score.meanWaitSeconds()),
        rounded(score.workerHours()),
        score.peakWorkers());
  }

  private static double rounded(double value) {
    return Math.rint(value * 1000) / 1000;
  }
}
