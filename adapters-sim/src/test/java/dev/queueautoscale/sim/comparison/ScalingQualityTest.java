package dev.queueautoscale.sim.comparison;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.forecast.StandardPolicy;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.SlaSettings;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * Guards the default strategy on generated loads. The bounds leave room for chance, not for a
 * fault.
 */
class ScalingQualityTest {
  /** The rivals' scores on each load, which the views share. */
  private static final Map<GeneratedLoad, List<Score>> RIVALS = new ConcurrentHashMap<>();

  @ParameterizedTest(name = "{0}, {1}: {4}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      STEADY | COUNTERS | 1.08 | 40  | a short backlog keeps every worker busy
      STEADY | LIST     | 1.08 | 40  | that backlog shows the whole load
      STEADY | OUTSIDE  | 1.08 | 40  | so do its ages
      RAMP   | COUNTERS | 1.1  | 40  | the pool lags the fall
      RAMP   | LIST     | 1.1  | 40  | it has to probe for the fall
      RAMP   | OUTSIDE  | 1.12 | 45  | it probes on a rougher job time
      BURSTS | COUNTERS | 1.2  | 600 | each burst pays for its boots and a hold
      BURSTS | LIST     | 1.25 | 600 | it counts that arrivals have stopped while a backlog lasts
      BURSTS | OUTSIDE  | 1.4  | 600 | lumps hide that, so it probes down from the peak
      CRON   | COUNTERS | 1.12 | 450 | three surges an hour start over 100 workers each
      CRON   | LIST     | 1.2  | 450 | it probes down after each
      CRON   | OUTSIDE  | 1.55 | 500 | it probes down from the peak
      DAILY  | COUNTERS | 1.35 | 70  | the night needs one worker and a fraction, so a second comes and goes
      DAILY  | LIST     | 1.35 | 80  | it also tries without the first
      DAILY  | OUTSIDE  | 1.35 | 80  | the same
      """)
  void isHardlyEverLateAndCheaperThanAnyRivalThatIsOnTime(
      GeneratedLoad load, View view, double mostCost, double mostStarts, String why) {
    Trace trace = load.trace(5, ofHours(2), ofSeconds(2), 7);
    Setup setup = Setup.of(30, 2, 300);
    Score score = setup.score(trace, view);
    assertThat(score.latePercent()).isLessThan(0.5);
    assertThat(score.cost()).isLessThan(mostCost);
    assertThat(score.startsPerHour()).isLessThan(mostStarts);
    // On a load that never changes, a pool chosen in hindsight is as good.
    assertThat(RIVALS.computeIfAbsent(load, any -> rivals(setup.simulation(trace, View.COUNTERS))))
        .noneMatch(rival -> rival.latePercent() < 0.5 && rival.cost() < 0.95 * score.cost());
  }

  private static List<Score> rivals(Simulation simulation) {
    return Stream.of(ScalingRule.values())
        .filter(rule -> rule != ScalingRule.DEADLINE)
        .map(rival -> simulation.play(rival).score())
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void countersCostAtMostFivePercentMoreUnlessFewerJobsAreLate(GeneratedLoad load) {
    Trace trace = load.trace(5, ofHours(2), ofSeconds(2), 7);
    Score inside = Setup.of(30, 2, 300).size(trace, View.COUNTERS).score();
    for (View view : List.of(View.LIST, View.OUTSIDE)) {
      Score outside = Setup.of(30, 2, 300).size(trace, view).score();
      assertThat(inside)
          .as("against %s", outside)
          .matches(
              score ->
                  score.cost() <= 1.05 * outside.cost()
                      || score.latePercent() < outside.latePercent());
    }
  }

  @ParameterizedTest
  @EnumSource
  void theForecastSavesJobsOnARampWithASlowBoot(View view) {
    double[] late = new double[2];
    for (int seed = 0; seed < 5; seed++) {
      Trace ramp =
          GeneratedLoad.shaped(
              second -> 2 + Math.max(0, second - 900) / 20, ofMinutes(35), ofSeconds(3), seed);
      late[0] +=
          Setup.of(10, 60, 500).withPolicy(StandardPolicy.MODERATE).score(ramp, view).latePercent();
      late[1] +=
          Setup.of(10, 60, 500).withPolicy(StandardPolicy.DISABLED).score(ramp, view).latePercent();
    }
    assertThat(late[0]).isLessThan(late[1]);
  }

  @Test
  void aStricterPercentileBuysShorterWaits() {
    Trace trace = GeneratedLoad.BURSTS.trace(5, ofHours(2), ofSeconds(4), 1);
    assertThat(
            IntStream.of(99, 90, 50)
                .mapToObj(
                    percentile ->
                        Setup.of(30, 2, 300)
                            .with(
                                base ->
                                    base.withSla(
                                        new SlaSettings(
                                            ofSeconds(30), percentile, ofSeconds(300), 20)))
                            .score(trace, View.LIST)
                            .meanWaitSeconds()))
        .isSorted()
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"8, 0, LIST", "8, 0, COUNTERS", "1, 3, LIST", "1, 3, COUNTERS"})
  void threadedOrSleepingWorkersCostLittleMore(int concurrency, int sleep, View view) {
    Setup setup =
        Setup.of(30, 2, 300)
            .with(
                base ->
                    base.withWorkers(
                        new WorkerSettings(
                            0,
                            300,
                            concurrency,
                            ofSeconds(sleep),
                            ofSeconds(10),
                            Timeouts.NONE,
                            Recycling.NEVER,
                            true,
                            false)));
    Score score = setup.score(GeneratedLoad.RAMP.trace(20, ofHours(1), ofSeconds(2), 1), view);
    assertThat(score.latePercent()).isLessThan(0.5);
    assertThat(score.cost()).isLessThan(1.35);
  }

  @ParameterizedTest
  @CsvSource({"10, 50", "120, 1"})
  void lingeringKeepsTheLastWorkerForATrickle(int lingerSeconds, int starts) {
    Trace.Builder jobs = new Trace.Builder();
    IntStream.range(0, 50).forEach(i -> jobs.add(60 * i + 0.5, 0.2));
    Trace trickle = jobs.build(GeneratedLoad.START);
    Set<Double> started = new HashSet<>();
    int[] before = {0};
    Setup.of(30, 2, 10)
        .with(
            base ->
                base.withWorkers(
                    new WorkerSettings(
                        0,
                        10,
                        1,
                        Duration.ZERO,
                        ofSeconds(lingerSeconds),
                        Timeouts.NONE,
                        Recycling.NEVER,
                        true,
                        false)))
        .watch(
            trickle,
            View.COUNTERS,
            () -> 1,
            (world, decision) -> {
              if (world.workers() > before[0]) {
                started.add(world.seconds());
              }
              before[0] = world.workers();
            });
    assertThat(started).hasSize(starts);
  }
}
