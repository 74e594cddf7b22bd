package dev.queueautoscale.sim.comparison;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.JobGenerator;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Situations that broke other autoscalers. */
class FieldCasesTest {
  private final Trace.Builder jobs = new Trace.Builder();

  private Trace trace() {
    return jobs.build(GeneratedLoad.START);
  }

  private static double starts(Score score, List<Integer> workersByTick) {
    return score.startsPerHour() * workersByTick.size() / 3600;
  }

  private static Score play(Setup setup, Trace trace, View view, List<Integer> workersByTick) {
    return setup.watch(
        trace, view, () -> 1, (world, decision) -> workersByTick.add(world.workers()));
  }

  @ParameterizedTest
  @EnumSource
  void fiveLongJobsUnderAShortSlaGetWorkersBeforeAnyHasFinished(View view) {
    Setup.clump(jobs, 0.5, 5, 30);
    List<Integer> workers = new ArrayList<>();
    play(Setup.of(5, 2, 10), trace(), view, workers);
    assertThat(workers.get(1)).isPositive();
    assertThat(Collections.max(workers.subList(0, 6))).isEqualTo(5);
  }

  @ParameterizedTest
  @EnumSource
  void oneJobGetsOneWorker(View view) {
    jobs.add(0.5, 100);
    List<Integer> workers = new ArrayList<>();
    assertThat(starts(play(Setup.of(5, 2, 10), trace(), view, workers), workers))
        .isCloseTo(1, within(1e-9));
  }

  @ParameterizedTest
  @EnumSource
  void aSteadyStreamOfShortJobsKeepsASteadyPool(View view) {
    List<Integer> workers = new ArrayList<>();
    play(
        Setup.of(30, 2, 50),
        GeneratedLoad.STEADY.trace(20, ofHours(1), ofMillis(200), 1),
        view,
        workers);
    List<Integer> settled = workers.subList(120, 3600);
    assertThat(settled).allMatch(count -> count >= 3 && count <= 7);
    assertThat(settled.stream().mapToInt(i -> i).average().orElseThrow()).isBetween(4.0, 6.0);
    assertThat(
            IntStream.range(1, settled.size())
                .filter(i -> !settled.get(i).equals(settled.get(i - 1)))
                .count())
        .isLessThan(60);
  }

  @ParameterizedTest
  @EnumSource
  void aJumpInJobTimeMakesUnderOnePercentLate(View view) {
    new JobGenerator(jobs, ofMillis(100), 1).poisson(0, 600, 5);
    new JobGenerator(jobs, ofSeconds(30), 2).poisson(600, 600, 5);
    assertThat(Setup.of(30, 2, 1000).score(trace(), view).latePercent()).isLessThan(1);
  }

  @ParameterizedTest
  @EnumSource
  void aFloodOfTinyJobsWithNoHistoryIsOnTimeWithFewStarts(View view) {
    Setup.clump(jobs, 0.5, 100_000, 0.002);
    List<Integer> workers = new ArrayList<>();
    Score score = play(Setup.of(30, 2, 1000), trace(), view, workers);
    assertThat(score.latePercent()).isZero();
    assertThat(starts(score, workers)).isLessThan(200);
  }

  @ParameterizedTest
  @EnumSource
  void slowOrMissedTicksAreStillOnTime(View view) {
    Trace trace = GeneratedLoad.BURSTS.trace(5, ofHours(2), ofSeconds(2), 1);
    Random random = new Random(1);
    assertThat(
            Setup.of(30, 2, 500).watch(trace, view, () -> 5, (world, decision) -> {}).latePercent())
        .isLessThan(0.5);
    assertThat(
            Setup.of(30, 2, 500)
                .watch(
                    trace,
                    view,
                    () -> random.nextInt(5) == 0 ? random.nextInt(2, 6) : 1,
                    (world, decision) -> {})
                .latePercent())
        .isLessThan(0.5);
  }

  @ParameterizedTest
  @EnumSource
  void otherPeoplesWorkersAreNotPaidForTwice(View view) {
    // The load needs twenty workers, and fifteen are somebody else's.
    List<Integer> ours = new ArrayList<>();
    Score score =
        Setup.of(30, 2, 100)
            .watch(
                GeneratedLoad.STEADY.trace(10, ofHours(1), ofSeconds(2), 1),
                view,
                () -> 1,
                (world, decision) -> {
                  world.inherit(world.seconds() == 0 ? 15 : 0);
                  assertThat(decision.arrivals().orElseThrow().rate()).isFinite().isNotNegative();
                  ours.add(decision.target());
                });
    assertThat(score.latePercent()).isLessThan(0.5);
    assertThat(ours.stream().mapToInt(i -> i).average().orElseThrow()).isBetween(4.0, 8.0);
  }
}
