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
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Ten minutes of generated load on real workers and a real Redis, beside the simulator's account of
 * the same jobs.
 */
class AgreementRun {
  private static final Duration SLA = ofSeconds(30);
  private static final Duration BOOT = ofSeconds(2);
  private static final int MAX = 60;

  @Test
  void theSimulatorAgreesWithRealProcesses(@TempDir Path directory, @TempDir Path data)
      throws Exception {
    Trace trace =
        GeneratedLoad.shaped(
            second -> second % 150 < 50 ? 10 : 0.5, ofMinutes(10), ofSeconds(2), 1);
    WorkloadSettings settings = Profile.BALANCED.settings();
    Score simulated =
        new Simulation(
                trace,
                settings.withWorkers(settings.workers().withBounds(0, MAX)),
                new WorkerModel(BOOT, Duration.ZERO, 1, Contention.NONE),
                View.LIST,
                share -> {})
            .play(ScalingRule.DEADLINE)
            .score();

    try (LocalRedis redis = new LocalRedis(data);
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
      System.out.printf(
          "agreement on %d jobs: real %.2f%% late at a cost of %.2f; simulated %.2f%% at %.2f%n",
          trace.jobs(),
          late,
          paid / trace.workSeconds(),
          simulated.latePercent(),
          simulated.cost());
      assertThat(simulated.cost()).isCloseTo(paid / trace.workSeconds(), withinPercentage(10));
      assertThat(simulated.latePercent()).isCloseTo(late, within(1.0));
    }
  }
}
