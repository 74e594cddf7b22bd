package dev.queueautoscale.sim.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.schedule.Schedule;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Database;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import java.time.DayOfWeek;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Jobs that share a database, and jobs that only look as if they did. */
class UsefulLimitTest {
  private static final Setup POOL = Setup.of(30, 2, 100);

  /** Twelve jobs of 1 s arrive a second, for ten minutes. */
  private static final Trace OVERLOAD = Setup.stream(12, 1, 600).build(GeneratedLoad.START);

  private static Setup unlimited(Setup setup) {
    WorkerSettings w = setup.settings().workers();
    return setup.with(
        base ->
            base.withWorkers(
                new WorkerSettings(
                    w.min(),
                    w.max(),
                    w.concurrency(),
                    w.sleep(),
                    w.linger(),
                    w.timeouts(),
                    w.recycling(),
                    false,
                    false)));
  }

  private static double mean(List<Integer> targets) {
    return targets.stream().mapToInt(Integer::intValue).average().orElseThrow();
  }

  @ParameterizedTest
  @CsvSource({
    "DEADLINE, LIST, 1, 8",
    "DEADLINE, COUNTERS, 1, 5",
    "DEADLINE, OUTSIDE, 1, 8",
    "DEADLINE, LIST, 4, 8",
    "HYBRID, COUNTERS, 1, 8"
  })
  void thePoolSettlesNearTheKneeAndGrowsWhenTheContentionEnds(
      Strategy strategy, View view, int threads, int knee) {
    Database database = new Database(knee, 0);
    Setup.Run run =
        Setup.of(30, 2, 60 / threads)
            .withThreads(threads)
            .with(base -> base.withStrategy(strategy))
            .sharing((second, running) -> second < 450 ? database.slowdown(second, running) : 1)
            .size(OVERLOAD, view);
    assertThat(threads * mean(run.targets(330, 450))).isBetween(0.9 * knee, 2.0 * knee);
    assertThat(run.decisions().subList(330, 450))
        .allSatisfy(decision -> assertThat(decision.reason()).doesNotContain("workers.max"))
        .anyMatch(
            decision ->
                decision.reason().matches(".*; \\d+ workers finish as many jobs as \\d+ did"));
    assertThat(threads * Collections.max(run.targets(450, 560))).isGreaterThan(3 * knee);
  }

  @ParameterizedTest
  @EnumSource(names = {"LIST", "COUNTERS"})
  void aDatabaseThatThrashesIsNotRunIntoTheGround(View view) {
    Trace trace = Setup.withBatch(Setup.stream(9, 1, 1500), 300, 700, 1);
    Setup setup = POOL.sharing(new Database(15, 0.3));
    Score told = Setup.of(30, 2, 15).sharing(new Database(15, 0.3)).size(trace, view).score();
    Score found = setup.size(trace, view).score();
    // Finding the limit costs a run-up and a cut below it, which a pool that is told it is spared.
    assertThat(found.latePercent()).isLessThan(3 * told.latePercent());
    assertThat(found.cost()).isLessThan(1.5);
    assertThat(unlimited(setup).size(trace, view).score().latePercent()).isGreaterThan(70);
  }

  @ParameterizedTest
  @EnumSource
  void aShortBatchBehindALockFindsItsLimitFromAColdStart(View view) {
    Trace.Builder jobs = new Trace.Builder();
    Setup.clump(jobs, 0.5, 300, 1);
    Setup.Run run =
        Setup.of(10, 2, 12).sharing(new Database(4, 0)).size(jobs.build(GeneratedLoad.START), view);
    assertThat(run.targets(45, 75)).allMatch(workers -> workers <= 7);
    assertThat(run.decisions().subList(45, 75))
        .allSatisfy(
            decision ->
                assertThat(decision.finding().orElseThrow())
                    .matches("[3-7] workers finish as many jobs as 12 did"));
  }

  @Test
  void theLimitIsNeverBelowTheMinimumOrASchedule() {
    Setup setup = POOL.sharing(new Database(4, 0));
    Schedule always =
        new Schedule(
            EnumSet.allOf(DayOfWeek.class),
            LocalTime.MIDNIGHT,
            LocalTime.MIDNIGHT,
            ZoneOffset.UTC,
            OptionalInt.of(20),
            OptionalInt.empty());
    for (Setup floor :
        List.of(
            setup.with(base -> base.withWorkers(base.workers().withBounds(20, 100))),
            setup.with(base -> base.withSchedules(List.of(always))))) {
      Setup.Run run = floor.size(OVERLOAD, View.LIST);
      assertThat(Collections.min(run.targets(0, 600))).isEqualTo(20);
      assertThat(run.decisions().get(599).finding().orElseThrow())
          .startsWith("20 workers finish as many");
    }
  }

  @ParameterizedTest
  @EnumSource
  void slowerJobsAreNotMistakenForIt(View view) {
    for (int factor : new int[] {3, 6, 10}) {
      Setup.Run run =
          POOL.sharing((second, running) -> second > 300 ? factor : 1)
              .size(Setup.stream(7, 1, 600).build(GeneratedLoad.START), view);
      assertThat(run.decisions()).noneMatch(decision -> decision.reason().contains("trying"));
    }
  }

  @Test
  void aPoolOfFourIsNotCutForATrial() {
    Setup.Run run = Setup.of(30, 2, 4).size(OVERLOAD, View.LIST);
    assertThat(run.targets(30, 600)).containsOnly(4);
  }

  @ParameterizedTest
  @EnumSource
  void aPoolThatIsOnlyTooSmallLosesLittleToItsTrial(View view) {
    Trace trace = Setup.withBatch(Setup.stream(4, 1, 1200), 300, 1200, 3);
    Setup small = Setup.of(30, 2, 20);
    Setup.Run run = small.size(trace, view);
    assertThat(run.decisions()).noneMatch(decision -> decision.finding().isPresent());
    assertThat(run.score().latePercent())
        .isLessThan(1.1 * unlimited(small).size(trace, view).score().latePercent());
  }

  @ParameterizedTest
  @ValueSource(ints = {400, 1500})
  void aLimitDoesNotHoldBackSlowJobsThatShareNothing(int at) {
    Trace.Builder jobs = new Trace.Builder();
    Setup.clump(jobs, 0.5, 2000, 1);
    Setup.clump(jobs, at, 2000, 20);
    Database database = new Database(5, 0);
    Setup.Run run =
        POOL.sharing((second, running) -> second < at ? database.slowdown(second, running) : 1)
            .size(jobs.build(GeneratedLoad.START), View.LIST);
    assertThat(run.decisions().get(300).finding()).isPresent();
    assertThat(run.targets(at, at + 90)).contains(100);
  }
}
