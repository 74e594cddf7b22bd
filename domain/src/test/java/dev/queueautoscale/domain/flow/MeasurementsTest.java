package dev.queueautoscale.domain.flow;

import static dev.queueautoscale.domain.sizing.Feed.counted;
import static dev.queueautoscale.domain.sizing.Feed.waiting;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.Profile;
import dev.queueautoscale.domain.settings.Recycling;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.Strategy;
import dev.queueautoscale.domain.settings.Timeouts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.sizing.Feed;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MeasurementsTest {
  private final Feed feed = new Feed(Feed.settings(Strategy.HYBRID, 0, 100));

  private double jobSeconds() {
    return Seconds.of(feed.measured().jobTime().ofFinished());
  }

  private double processingRate() {
    return feed.measured().recent().over(RecentFlow.WINDOW).processingRate();
  }

  @Test
  void infersRateAndJobTimeFromAgesAloneWhileTheBacklogStaysLevel() {
    // Ten jobs arrive each second and wait three seconds for five workers.
    for (int second = 0; second <= 300; second++) {
      feed.see(second, 5, waiting(30, 2.95));
    }
    assertThat(processingRate()).isCloseTo(10, within(0.5));
    assertThat(jobSeconds()).isCloseTo(0.5, within(0.05));
  }

  @Test
  void guessesTwoSecondsUntilJobsHaveMoved() {
    for (int second = 0; second < 20; second++) {
      feed.see(second, 3, waiting(10, second));
    }
    assertThat(jobSeconds()).isEqualTo(2);
  }

  @Test
  void aBacklogThatClearsWithinATickBoundsTheJobTime() {
    feed.see(0, 2, waiting(1000, 0));
    feed.see(1, 2, waiting(0, 0));
    assertThat(jobSeconds()).isLessThan(0.003);
  }

  @Test
  void countsJobsThatPassBetweenReadingsByTheWorkersTheyKeepBusy() {
    Counters sixBusy =
        new Counters(
            OptionalLong.of(6), OptionalLong.empty(), OptionalLong.empty(), OptionalLong.empty());
    for (int second = 0; second < 10; second++) {
      feed.see(second, 10, new QueueReading(0, Optional.of(Age.of(Duration.ZERO)), false, sixBusy));
    }
    assertThat(processingRate() * jobSeconds()).isCloseTo(6, within(1e-9));
  }

  @Test
  void aCounterThatResetsIsNotANegativeRate() {
    feed.see(0, 5, counted(0, 0, 0, 1000, 0));
    feed.see(1, 5, counted(0, 0, 0, 1010, 0));
    feed.see(2, 5, counted(0, 0, 0, 3, 0));
    feed.see(3, 5, counted(0, 0, 0, 13, 0));
    assertThat(processingRate()).isCloseTo(20 / 3.0, within(1e-9));
  }

  @Test
  void theProcessingRateCoversTheLastMinute() {
    for (int second = 0; second <= 130; second++) {
      feed.see(second, 5, counted(0, 0, 0, Math.min(second, 100) * 8L, 0));
    }
    assertThat(processingRate()).isEqualTo(4);
  }

  @Test
  void jobsThatWaitForSleepingWorkersDoNotMakeThemLookBusy() {
    Feed sleepy =
        new Feed(
            Feed.with(
                Strategy.HYBRID,
                new WorkerSettings(
                    0,
                    9,
                    1,
                    ofSeconds(3),
                    WorkerSettings.DEFAULT.linger(),
                    Timeouts.NONE,
                    Recycling.NEVER,
                    true,
                    false)));
    for (int second = 0; second < 30; second++) {
      sleepy.see(second, 5, waiting(1 + second % 3, 0.5 + second % 3));
    }
    assertThat(sleepy.measured().recent().over(RecentFlow.WINDOW).utilisation()).isZero();
  }

  @Test
  void bootTimeIsTheFallbackUntilFiveStartsAreMeasured() {
    SpawnSettings settings = Profile.BALANCED.settings().spawn();
    SpawnLatency four =
        SpawnLatency.UNKNOWN.with(Collections.nCopies(4, ofSeconds(10)), settings, Tuning.STANDARD);
    assertThat(four.estimate(settings)).isEqualTo(ofSeconds(2));
    assertThat(four.with(List.of(ofSeconds(20)), settings, Tuning.STANDARD).estimate(settings))
        .isEqualTo(ofSeconds(12));
  }

  @Test
  void cohortsStayBoundedAndNeverUnderstateAnAge() {
    Random random = new Random(1);
    Deque<Instant> jobs = new ArrayDeque<>();
    Cohorts cohorts = Cohorts.NONE;
    for (int second = 0; second < 5000; second++) {
      Instant now = Feed.START.plusSeconds(second);
      int departed = Math.min(jobs.size(), random.nextInt(8));
      IntStream.range(0, departed).forEach(i -> jobs.remove());
      jobs.addAll(Collections.nCopies(random.nextInt(10), now));

      cohorts = cohorts.next(departed, jobs.size(), now);

      assertThat(cohorts.jobs()).isEqualTo(jobs.size());
      assertThat(cohorts.cohorts().size()).isLessThanOrEqualTo(Cohorts.MAX_COHORTS);
      Duration age = jobs.isEmpty() ? Duration.ZERO : Duration.between(jobs.peek(), now);
      assertThat(cohorts.oldestAge(now)).isBetween(age, age.plus(age.dividedBy(10)));
    }
  }

  @Test
  void aCountOfBootingWorkersOutranksTheClock() {
    for (int second = 0; second < 60; second++) {
      feed.see(
          second,
          new WorkerCounts(10, 0, 0, OptionalInt.of(7), OptionalInt.empty()),
          waiting(30, 2.95));
    }
    // Three workers pick up ten jobs a second.
    assertThat(jobSeconds()).isCloseTo(0.3, within(0.05));
  }

  @Test
  void aFewVerySlowBootsDoNotPassForTheUsual() {
    SpawnSettings settings = Profile.BALANCED.settings().spawn();
    SpawnLatency usual =
        SpawnLatency.UNKNOWN.with(
            Collections.nCopies(20, ofSeconds(10)), settings, Tuning.STANDARD);
    assertThat(
            usual
                .with(Collections.nCopies(8, ofSeconds(120)), settings, Tuning.STANDARD)
                .estimate(settings))
        .isBetween(ofSeconds(15), ofSeconds(20));
  }
}
