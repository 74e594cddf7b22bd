package dev.queueautoscale.domain.hybrid;

import static dev.queueautoscale.domain.sizing.Feed.counted;
import static dev.queueautoscale.domain.sizing.Feed.jobsOf;
import static dev.queueautoscale.domain.sizing.Feed.waiting;
import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.forecast.ForecastResult;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.forecast.Forecaster;
import dev.queueautoscale.domain.forecast.StandardPolicy;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.sizing.Feed;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HybridStrategyTest {
  private static final WorkloadSettings WIDE = Feed.settings(Strategy.HYBRID, 0, 1000);
  private final Feed feed = new Feed(WIDE);

  @ParameterizedTest
  @CsvSource({"MODERATE, 16", "HINT, 15", "DISABLED, 13"})
  void sizesTheWorkedExample(StandardPolicy policy, int workers) {
    Forecaster projecting =
        (history, horizon) -> new ForecastResult(12.4, 0.87, 0.07, history.size(), true);
    Feed example =
        new Feed(
            new WorkloadSettings(
                Strategy.HYBRID,
                WIDE.sla(),
                WIDE.workers(),
                WIDE.spawn(),
                new ForecastSettings(projecting, policy, ofSeconds(60), ofSeconds(300)),
                WIDE.scaling(),
                WIDE.sharing(),
                List.of()));

    // Five jobs of 1.5 s finish each second while the backlog climbs by 3.2.
    List<Decision> decisions =
        IntStream.range(0, 6)
            .mapToObj(i -> example.see(5 * i, 10, counted(16 * i, i, 8, 25 * i, 0), jobsOf(1.5)))
            .toList();

    assertThat(decisions.get(5).target()).isEqualTo(workers);
    assertThat(decisions.get(5).winner()).isInstanceOf(Term.Steady.class);
  }

  @Test
  void rejectsAGoodForecastOverAPoorWindow() {
    Decision last = null;
    for (int second = 0; second <= 100; second += 5) {
      last = feed.see(second, 20, counted(0, 0, 5, 5L * second, 0), jobsOf(1));
    }
    assertThat(last.arrivalRateSource()).isEqualTo("processing_rate (confidence 0.30 < 0.50)");
    assertThat(last.winner().workers()).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({
    "13.9, 1, 1", // under half of the 28 s budget
    "14, 1, 8", // 100 / 14
    "21, 1, 22", // 100 / 7 × 1.5
    "40, 0.05, 100", // late: one each at most,
    "40, 60, 100" // however long jobs take
  })
  void drainsMoreUrgentlyAsTheBudgetRunsOut(double oldest, double jobSeconds, int workers) {
    assertThat(feed.see(0, 0, waiting(100, oldest), jobsOf(jobSeconds)).target())
        .isEqualTo(workers);
  }

  @Test
  void spreadsABacklogOfUnknownAgeOverTheSla() {
    assertThat(
            feed.see(0, 0, new QueueReading(150, Optional.empty(), false, Counters.NONE)).target())
        .isEqualTo(10);
  }

  @Test
  void prefersThePickupPercentileOnceThereAreEnoughSamples() {
    List<Duration> slow = Collections.nCopies(19, ofSeconds(21));
    assertThat(
            feed.see(
                    0,
                    0,
                    waiting(100, 1),
                    new Samples(List.of(ofSeconds(1)), slow, Optional.empty()))
                .target())
        .isEqualTo(1);
    assertThat(
            feed.see(1, 1, waiting(100, 2), new Samples(List.of(), slow, Optional.empty()))
                .target())
        .isEqualTo(22);
  }

  @Test
  void goodPastPickupsDoNotHideALateJob() {
    Samples quick = new Samples(List.of(), Collections.nCopies(50, ofMillis(10)), Optional.empty());
    assertThat(feed.see(0, 2, waiting(9, 35), quick).target()).isEqualTo(9);
  }

  @Test
  void addsOneWorkerPerSnapshotToASaturatedPool() {
    feed.see(0, 4, counted(0, 0, 4, 0, 0));
    assertThat(feed.see(4, 4, counted(0, 0, 4, 0, 0)).target()).isEqualTo(4);
    assertThat(feed.see(5, 4, counted(0, 0, 4, 0, 0)).target()).isEqualTo(5);
  }

  @ParameterizedTest
  @CsvSource({"5, 100", "6, 76", "50, 70"})
  void takesRetriesOutOfTheRate(int failuresInHundred, int workers) {
    feed.see(0, 200, counted(0, 0, 0, 0, 0), jobsOf(1));
    assertThat(
            feed.see(1, 200, counted(0, 0, 0, 100 - failuresInHundred, failuresInHundred))
                .winner()
                .workers())
        .isEqualTo(workers);
  }

  @Test
  void holdsAnInheritedPoolForTheCooldownThenStepsDownAQuarterPerSnapshot() {
    Map<Integer, Integer> changes = new TreeMap<>();
    int workers = 10;
    for (int second = 0; second < 120; second++) {
      int target = feed.see(second, workers, waiting(0, 0)).target();
      if (target != workers) {
        changes.put(second, target);
      }
      workers = target;
    }
    assertThat(changes)
        .containsExactly(
            entry(60, 7), entry(65, 5), entry(70, 3), entry(75, 2), entry(80, 1), entry(85, 0));
  }

  @Test
  void risesWithinTheCooldownOnlyForABreach() {
    feed.see(0, 4, waiting(0, 0));
    assertThat(feed.see(60, 4, waiting(0, 0)).target()).isEqualTo(3);
    Decision held = feed.see(85, 3, waiting(50, 24));
    assertThat(held.target()).isEqualTo(3);
    assertThat(held.reason()).endsWith("held at 3 by the cooldown for 35 s");
    assertThat(feed.see(89, 3, waiting(50, 28)).target()).isEqualTo(50);
  }

  @Test
  void aJobAtZeroWorkersGetsOneAtOnceEvenWithinTheCooldown() {
    feed.see(0, 1, waiting(0, 0));
    assertThat(feed.see(60, 1, waiting(0, 0)).target()).isZero();
    assertThat(feed.see(61, 0, waiting(1, 0)).target()).isEqualTo(1);
  }

  @Test
  void dividesTheNeedAmongAWorkersSlots() {
    Feed threaded =
        new Feed(
            Feed.with(
                Strategy.HYBRID,
                new WorkerSettings(
                    0,
                    100,
                    10,
                    Duration.ZERO,
                    WorkerSettings.DEFAULT.linger(),
                    Timeouts.NONE,
                    Recycling.NEVER,
                    true,
                    false)));
    assertThat(threaded.see(0, 0, waiting(95, 40)).target()).isEqualTo(10);
  }
}
