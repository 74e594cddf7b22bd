package dev.queueautoscale.sim.comparison;

import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.json.PublicJson;
import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.formats.text.Text;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Contention;
import dev.queueautoscale.sim.world.Database;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.WorkerModel;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The results of one simulation, with what they were run on. */
public record Comparison(
    String source,
    Trace trace,
    WorkloadSettings settings,
    Optional<Database> database,
    View view,
    List<RunResult> results) {
  static final String NOTES =
      """
      Cost is worker time paid for over work done; 1.00 is the limit.
      The Horizon and HPA rules are models of the published algorithms, not the products.
      """;

  record RunJson(
      String strategy,
      double slaSeconds,
      boolean meetsSla,
      double latePercent,
      double cost,
      double startsPerHour,
      double meanWaitSeconds,
      double workerHours,
      int peakWorkers) {}

  record ComparisonJson(
      String source,
      long jobs,
      double seconds,
      double workSeconds,
      int percentile,
      int workerMin,
      int workerMax,
      double bootSeconds,
      Optional<Database> database,
      View view,
      List<RunJson> results) {}

  /** Plays every rule under each of the {@code slas}, or else under that of the settings. */
  public static Comparison run(
      String source,
      Trace trace,
      WorkloadSettings settings,
      List<Duration> slas,
      Optional<Database> database,
      View view,
      Progress progress) {
    WorkerModel model =
        WorkerModel.of(settings, database.isPresent() ? database.get() : Contention.NONE);
    List<RunResult> results = new ArrayList<>();
    for (Duration sla : slas.isEmpty() ? List.of(settings.sla().target()) : slas) {
      WorkloadSettings under = settings.withSla(settings.sla().withTarget(sla));
      for (ScalingRule rule : ScalingRule.values()) {
        String name = Names.of(rule) + " at an SLA of " + Seconds.text(sla);
        results.add(
            new Simulation(trace, under, model, view, share -> progress.at(name, share))
                .play(rule));
      }
    }
    return new Comparison(source, trace, settings, database, view, results);
  }

  public String json() {
    ComparisonJson json =
        new ComparisonJson(
            source,
            trace.jobs(),
            trace.lastArrival(),
            rounded(trace.workSeconds()),
            settings.sla().percentile(),
            settings.workers().min(),
            settings.workers().max(),
            Seconds.of(settings.spawn().fallback()),
            database,
            view,
            results.stream().map(Comparison::json).toList());
    return PublicJson.of(json) + "\n";
  }

  public String text() {
    return Text.plain(title()) + "\n" + conditions() + "\n\n" + Text.table(table()) + "\n" + NOTES;
  }

  String title() {
    String jobs = Figures.count(trace.jobs(), "job");
    String mean = Seconds.text(trace.workSeconds() / (double) trace.jobs());
    return "%s: %s of %s on average, over %s s"
        .formatted(source, jobs, mean, Math.round(trace.lastArrival()));
  }

  String conditions() {
    WorkerSettings workers = settings.workers();
    String boot = Seconds.text(settings.spawn().fallback());
    String shared =
        database
            .map(
                each ->
                    " The database serves " + Figures.count(each.jobs(), "job") + " at full speed.")
            .orElse("");
    return "Workers: %s to %s, booting in %s.%s The SLA is met when %s%% of jobs are on time."
        .formatted(workers.min(), workers.max(), boot, shared, settings.sla().percentile());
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
              result.label(),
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

  private static RunJson json(RunResult result) {
    Score score = result.score();
    return new RunJson(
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

  static double rounded(double value) {
    return Math.rint(value * 1000) / 1000;
  }
}
