package dev.queueautoscale.sim.comparison;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Contention;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.WorkerModel;
import dev.queueautoscale.sim.world.World;
import java.time.Duration;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class QueueingTheoryTest {
  /** The chance that a job waits at all in an M/M/c queue. */
  private static double erlangC(int workers, double load) {
    double blocked = 1;
    for (int n = 1; n <= workers; n++) {
      blocked = load * blocked / (n + load * blocked);
    }
    return blocked / (1 - load / workers * (1 - blocked));
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 0.3", "10, 1, 4", "10, 5, 4", "50, 1, 22"})
  void aFixedPoolWaitsAsErlangCSays(int slots, int concurrency, double rate) {
    double jobSeconds = 2;
    Random random = new Random(1);
    Trace.Builder jobs = new Trace.Builder();
    double at = 0;
    for (int i = 0; i < 600_000; i++) {
      at += random.nextExponential() / rate;
      jobs.add(at, jobSeconds * random.nextExponential());
    }
    Setup setup = Setup.of(0.5, 0, slots);

    Score score =
        new Simulation(
                jobs.build(GeneratedLoad.START),
                setup.settings(),
                new WorkerModel(Duration.ZERO, Duration.ZERO, concurrency, Contention.NONE),
                View.LIST,
                share -> {})
            .fixedPool(slots / concurrency)
            .score();

    double waits = erlangC(slots, rate * jobSeconds);
    double spare = slots / jobSeconds - rate;
    assertThat(score.meanWaitSeconds()).isCloseTo(waits / spare, withinPercentage(6));
    assertThat(score.latePercent()).isCloseTo(100 * waits * Math.exp(-spare * 0.5), within(1.0));
    assertThat(score.cost()).isCloseTo(slots / (rate * jobSeconds), withinPercentage(1));
  }

  @Test
  void theFixedPoolIsTheSmallestThatMeetsTheSla() {
    Simulation simulation =
        Setup.of(10, 2, 500)
            .simulation(GeneratedLoad.BURSTS.trace(5, ofHours(1), ofSeconds(2), 1), View.LIST);
    RunResult found = simulation.play(ScalingRule.FIXED_POOL);
    assertThat(found.meetsSla()).isTrue();
    assertThat(simulation.fixedPool(found.score().peakWorkers() - 1).meetsSla()).isFalse();
  }

  @Test
  void bootingAndDrainingArePaidFor() {
    Trace.Builder jobs = new Trace.Builder();
    jobs.add(0, 8);
    World world =
        new World(
            jobs.build(GeneratedLoad.START),
            new WorkerModel(ofSeconds(2), Duration.ZERO, 1, Contention.NONE),
            ofSeconds(1));
    world.resize(1);
    world.sleep(ofSeconds(3));
    assertThat(world.finish())
        .extracting(Score::latePercent, Score::cost, Score::meanWaitSeconds)
        .containsExactly(100.0, 1.25, 2.0);
  }
}
