package dev.queueautoscale.bootstrap.jar;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.redis.testing.LocalRedis;
import dev.queueautoscale.sim.comparison.ScalingRule;
import dev.queueautoscale.sim.comparison.Simulation;
import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Contention;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.WorkerModel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Ten minutes of generated load on real workers and a real Redis, beside the simulator's account of
 * the same jobs. Where the ticks fall among the jobs decides whether a pool lingers after a burst,
 * which moves a run's cost by a tenth, so means are compared.
 */
class AgreementRun {
  private static final Duration SLA = ofSeconds(30);
  private static final Duration BOOT = ofSeconds(2);
  private static final int MAX = 60;
  private static final int REAL_RUNS = 4;
  private static final int SIMULATED_RUNS = 20;

  private final Trace load =
      GeneratedLoad.shaped(second -> second % 150 < 50 ? 10 : 0.5, ofMinutes(10), ofSeconds(2), 1);

  private record Result(double latePercent, double cost) {}

  @Test
  void theSimulatorAgreesWithRealProcesses(@TempDir Path directory) throws Exception {
    Result simulated =
        mean("simulated", shifted(SIMULATED_RUNS).stream().map(AgreementRun::simulate).toList());

    ExecutorService threads = Executors.newFixedThreadPool(REAL_RUNS);
    List<Future<Result>> runs =
        shifted(REAL_RUNS).stream()
            .map(trace -> threads.submit(() -> run(trace, directory)))
            .toList();
    threads.shutdown();
    List<Result> results = new ArrayList<>();
    for (Future<Result> run : runs) {
      results.add(run.get());
    }
    Result real = mean("real", results);

    assertThat(simulated.cost()).isCloseTo(real.cost(), withinPercentage(10));
    assertThat(simulated.latePercent()).isCloseTo(real.latePercent(), within(1.0));
  }

  /** The load, begun at so many even steps through one tick. */
  private List<Trace> shifted(int steps) {
    List<Trace> traces = new ArrayList<>();
    for (int step = 0; step < steps; step++) {
      Trace.Builder trace = new Trace.Builder();
      for (Trace.Cursor jobs = load.cursor(); jobs.passed() < load.jobs(); jobs.advance()) {
        trace.add(jobs.arrival() + (double) step / steps, jobs.duration());
      }
      traces.add(trace.build(load.start()));
    }
    return traces;
  }

  private Result mean(String kind, List<Result> results) {
    DoubleSummaryStatistics costs = results.stream().mapToDouble(Result::cost).summaryStatistics();
    double late = results.stream().mapToDouble(Result::latePercent).average().orElseThrow();
    System.out.printf(
        "agreement on %d jobs, %d %s runs: %.2f%% late at a cost of %.3f (%.2f to %.2f)%n",
        load.jobs(),
        results.size(),
        kind,
        late,
        costs.getAverage(),
        costs.getMin(),
        costs.getMax());
    return new Result(late, costs.getAverage());
  }

  private static Result simulate(Trace trace) {
    WorkloadSettings settings = Profile.BALANCED.settings();
    Score score =
        new Simulation(
                trace,
                settings.withWorkers(settings.workers().withBounds(0, MAX)),
                new WorkerModel(BOOT, Duration.ZERO, 1, Contention.NONE),
                View.LIST,
                share -> {})
            .play(ScalingRule.DEADLINE)
            .score();
    return new Result(score.latePercent(), score.cost());
  }

  private static Result run(Trace trace, Path parent) throws Exception {
    Path directory = Files.createTempDirectory(parent, "stage");
    try (LocalRedis redis = new LocalRedis(Files.createTempDirectory(parent, "redis"));
        Stage stage = new Stage(directory, "127.0.0.1", redis.port)) {
      stage.configure(
          "{workers: {min: 0, max: %d}, command: [sh, -c, 'sleep %d; exec bash \"$@\"', sh, \"%s\", 127.0.0.1, %d, jobs, \"%s\"]}"
              .formatted(
                  MAX,
                  BOOT.toSeconds(),
                  Path.of("src/test/resources/worker").toAbsolutePath(),
                  redis.port,
                  directory.resolve("journal")),
          "");
      stage.start("run").logs("managing");
      List<Double> pushedAt = new ArrayList<>();
      double start = System.currentTimeMillis() / 1000.0;
      double paid = 0;
      double paidTo = start;
      // As in the simulator, workers are paid for until the last job has ended.
      for (Trace.Cursor jobs = trace.cursor();
          jobs.passed() < trace.jobs() || stage.journal("done").size() < trace.jobs();
          Thread.sleep(10)) {
        double now = System.currentTimeMillis() / 1000.0;
        while (jobs.arrival() <= now - start) {
          pushedAt.add(now);
          stage.push(1, Math.rint(1000 * jobs.duration()) / 1000);
          jobs.advance();
        }
        if (now - paidTo > 0.25) {
          paid += (now - paidTo) * stage.workers().size();
          paidTo = now;
        }
      }
      stage.awaitEveryJobDoneOnce();
      double late =
          100.0
              * IntStream.range(0, pushedAt.size())
                  .filter(job -> stage.startedAt(job) - pushedAt.get(job) > SLA.toSeconds())
                  .count()
              / trace.jobs();
      return new Result(late, paid / trace.workSeconds());
    }
  }
}
