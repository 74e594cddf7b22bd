package dev.queueautoscale.sim.comparison;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.sim.trace.GeneratedLoad;
import dev.queueautoscale.sim.trace.Trace;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.View;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class PrewarmingTest {
  private static final Setup SLOW = Setup.of(20, 45, 300);

  private static DoubleUnaryOperator surges(int period, int length) {
    return second ->
        second % period >= period / 2.0 && second % period < period / 2.0 + length ? 8 : 0;
  }

  private static boolean prewarming(Decision decision) {
    return decision.winner() instanceof Term.Prewarm;
  }

  @ParameterizedTest
  @CsvSource({
    "600, 60, COUNTERS",
    "770, 60, LIST",
    "1320, 120, OUTSIDE",
    "3600, 180, LIST",
    "86400, 3600, COUNTERS"
  })
  void findsThePeriodAndHasWorkersReady(int period, int length, View view) {
    int periods = period > 3600 ? 4 : 12;
    Trace trace =
        GeneratedLoad.shaped(
            surges(period, length), ofSeconds((long) period * periods), ofSeconds(2), 1);
    Set<Long> lateSurges = new HashSet<>();
    Set<String> reasons = new HashSet<>();
    SLOW.watch(
        trace,
        view,
        () -> period > 3600 ? 3 : 1,
        (world, decision) -> {
          if (world.oldestAge() > 20) {
            lateSurges.add((long) world.seconds() / period);
          }
          if (prewarming(decision)) {
            reasons.add(decision.reason());
          }
        });
    // From outside, the pool that a surge leaves behind hides its tail, which takes one more to
    // learn.
    assertThat(lateSurges).contains(0L).allMatch(surge -> surge < (view == View.OUTSIDE ? 4 : 3));
    assertThat(reasons)
        .isNotEmpty()
        .allMatch(reason -> reason.contains("pre-warming") && reason.contains("recur every"));
  }

  @ParameterizedTest
  @EnumSource
  void backsOffWhenTheLoadStopsRecurringAndSaysSo(View view) {
    DoubleUnaryOperator surges = surges(1200, 120);
    Trace trace =
        GeneratedLoad.shaped(
            second ->
                second < 6 * 1200 || second > 14 * 1200 - 5
                    ? surges.applyAsDouble(second) + 0.001 + (second > 14 * 1200 - 5 ? 5 : 0)
                    : 0,
            ofSeconds(14 * 1200),
            ofSeconds(2),
            1);
    int[] warmed = new int[15];
    Set<String> reasons = new HashSet<>();
    SLOW.watch(
        trace,
        view,
        () -> 1,
        (world, decision) -> {
          if (prewarming(decision)) {
            int period = (int) world.seconds() / 1200;
            warmed[period] = Math.max(warmed[period], decision.target());
            reasons.add(decision.reason());
          }
        });
    assertThat(warmed[7]).isLessThan(warmed[6]);
    assertThat(Arrays.copyOfRange(warmed, view == View.COUNTERS ? 10 : 12, 14)).containsOnly(0);
    assertThat(reasons).anyMatch(reason -> reason.contains("backed off"));
  }

  /** Pre-warmed workers are counted as wasted outright, which overstates what they cost. */
  @ParameterizedTest
  @EnumSource(names = {"STEADY", "RAMP", "BURSTS"})
  void addsUnderTwoPercentToALoadWithNoPeriod(GeneratedLoad load) {
    for (int seed = 0; seed < 3; seed++) {
      double[] addedSeconds = {0};
      Score score =
          SLOW.watch(
              load.trace(3, ofHours(6), ofSeconds(2), seed),
              View.values()[seed],
              () -> 1,
              (world, decision) -> addedSeconds[0] += prewarming(decision) ? decision.target() : 0);
      assertThat(addedSeconds[0] / 3600).isLessThan(0.02 * score.workerHours());
    }
  }

  @Test
  void isLeftOutWhereWorkersBootInTime() {
    Trace trace = GeneratedLoad.shaped(surges(600, 60), ofHours(2), ofSeconds(2), 1);
    assertThat(
            Setup.of(20, 2, 300)
                .watch(
                    trace,
                    View.LIST,
                    () -> 1,
                    (world, decision) -> assertThat(prewarming(decision)).isFalse())
                .latePercent())
        .isZero();
  }
}
