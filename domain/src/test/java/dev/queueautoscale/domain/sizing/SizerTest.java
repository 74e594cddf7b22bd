package dev.queueautoscale.domain.sizing;

import static dev.queueautoscale.domain.sizing.Feed.counted;
import static dev.queueautoscale.domain.sizing.Feed.waiting;
import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.checkpoint.Checkpoints;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** What holds under every strategy. */
class SizerTest {
  @ParameterizedTest
  @EnumSource
  void holdsThePoolWhileBlindCountingWorkersThatAreToBeReplaced(Strategy strategy) {
    Feed feed = new Feed(Feed.settings(strategy, 0, 20));
    feed.see(0, 8, waiting(0, 0));
    for (int second = 1; second < 600; second++) {
      assertThat(
              feed.see(second, new WorkerCounts(6, 3, 2), Optional.empty(), Samples.NONE).target())
          .isEqualTo(8);
    }
  }

  @ParameterizedTest
  @EnumSource
  void doesNotGrowForAPausedQueue(Strategy strategy) {
    Decision decision =
        new Feed(Feed.settings(strategy, 1, 20))
            .see(
                0, 1, new QueueReading(1000, Optional.of(Age.of(ofHours(1))), true, Counters.NONE));
    assertThat(decision.target()).isEqualTo(1);
    assertThat(decision.reason()).contains("paused");
  }

  @ParameterizedTest
  @EnumSource
  void whatIsRememberedStaysBoundedHoweverLongTheSlaOrTheBacklog(Strategy strategy) {
    WorkloadSettings base = Feed.settings(strategy, 0, 1000);
    Feed feed =
        new Feed(
            base.withSla(base.sla().withTarget(ofHours(24)))
                .withSpawn(new SpawnSettings(true, ofHours(20), 5, 0.2)));
    for (int step = 0; step < 12_000; step++) {
      feed.see(30.0 * step, step % 1000, waiting(10_000L * step, 30.0 * step));
    }
    assertThat(feed.state.orElseThrow().toString().length()).isLessThan(50_000);
  }

  @ParameterizedTest
  @EnumSource
  void namesTheBoundThatApplied(Strategy strategy) {
    assertThat(new Feed(Feed.settings(strategy, 0, 5)).see(0, 5, waiting(900, 40)).reason())
        .endsWith("capped at workers.max (5)");
    assertThat(new Feed(Feed.settings(strategy, 2, 5)).see(0, 0, waiting(0, 0)).reason())
        .endsWith("raised to workers.min (2)");
  }

  @ParameterizedTest
  @EnumSource
  void staysWithinBoundsAndServesWaitingJobsWhateverItIsShown(Strategy strategy) {
    for (int seed = 0; seed < 100; seed++) {
      Random random = new Random(seed);
      int min = random.nextInt(3);
      int max = min + 1 + random.nextInt(50);
      Feed feed = new Feed(Feed.settings(strategy, min, max));
      double second = 0;
      for (int step = 0; step < 300; step++) {
        second += random.nextInt(4) == 0 ? random.nextInt(3) * random.nextDouble(200) : 1;
        long backlog = random.nextInt(3) == 0 ? 0 : (long) Math.pow(10, random.nextDouble(9));
        double age = backlog == 0 ? 0 : random.nextDouble(60);
        QueueReading reading =
            random.nextBoolean()
                ? waiting(backlog, age)
                : counted(
                    backlog, age, random.nextInt(99), random.nextInt(9999), random.nextInt(99));
        Samples samples = random.nextInt(50) == 0 ? Feed.jobsOf(random.nextInt(3)) : Samples.NONE;

        Decision decision = feed.see(second, random.nextInt(80), reading, samples);

        assertThat(decision.target())
            .as("seed %d", seed)
            .isBetween(Math.max(min, backlog > 0 ? 1 : 0), max);
        assertThat(decision.reason() + decision.arrivalRateSource())
            .doesNotContain("NaN", "Infinity");
        assertThat(decision.arrivals().orElseThrow().rate()).isFinite().isNotNegative();
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void decidesFromACheckpointAsFromTheStateThatItWasMadeOf(Strategy strategy) {
    for (int seed = 0; seed < 20; seed++) {
      Random random = new Random(seed);
      Feed original = new Feed(Feed.settings(strategy, 0, 500));
      Feed restored = new Feed(Feed.settings(strategy, 0, 500));
      long done = 0;
      for (int second = 0; second < 200; second++) {
        done += 2 + random.nextInt(3);
        QueueReading reading = counted(50 + second, 8, 6, done, 0);
        restored.state = original.state.map(Checkpoints::of).map(Checkpoints::restore);
        assertThat(restored.see(second, 6, reading).target())
            .as("seed %d at %d s", seed, second)
            .isEqualTo(original.see(second, 6, reading).target());
      }
    }
  }
}
