package dev.queueautoscale.domain.sizing;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.Strategy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** A pool is never sized below what its running jobs need. */
class RunningJobsTest {
  /** The size that the pool has come to after each second of one reading. */
  private static List<Integer> follow(
      Feed feed, int from, int seconds, int workers, QueueReading reading) {
    List<Integer> sizes = new ArrayList<>();
    int size = workers;
    for (int second = from; second < from + seconds; second++) {
      size = feed.see(second, size, reading).target();
      sizes.add(size);
    }
    return sizes;
  }

  @ParameterizedTest
  @CsvSource({
    "DEADLINE, false, 1, 4, 2, 2",
    "DEADLINE, true, 1, 4, 2, 2",
    "DEADLINE, false, 1, 1, 1, 1",
    "DEADLINE, true, 10, 3, 8, 1",
    "DEADLINE, false, 4, 5, 9, 3",
    "HYBRID, true, 10, 3, 18, 2",
    "HYBRID, false, 1, 4, 2, 2"
  })
  void jobsKeepTheirWorkersHoweverLongTheyTake(
      Strategy strategy, boolean lagging, int threads, int workers, int jobs, int needed) {
    Feed feed = new Feed(Feed.threaded(strategy, 20, threads));
    List<Integer> sizes = follow(feed, 0, 4000, workers, Feed.running(jobs, lagging));
    assertThat(Collections.min(sizes)).isGreaterThanOrEqualTo(needed);
    assertThat(follow(feed, 4000, 600, sizes.get(3999), Feed.running(0, lagging))).endsWith(0);
  }

  @ParameterizedTest
  @EnumSource
  void workersThatAreKnownToHaveAJobAreKeptWhateverTheirThreads(Strategy strategy) {
    Feed feed = new Feed(Feed.threaded(strategy, 20, 10));
    int workers = 5;
    for (int second = 0; second < 600; second++) {
      WorkerCounts counts = new WorkerCounts(workers, 0, 0, OptionalInt.empty(), OptionalInt.of(3));
      workers = feed.see(second, counts, Feed.waiting(0, 0)).target();
    }
    assertThat(workers).isEqualTo(3);
  }

  @Test
  void theJobsOfDrainingWorkersKeepNoOthers() {
    Feed feed = new Feed(Feed.settings(Strategy.DEADLINE, 0, 20));
    int workers = 4;
    for (int second = 0; second < 300; second++) {
      workers = feed.see(second, new WorkerCounts(workers, 3, 0), Feed.running(3, true)).target();
    }
    assertThat(workers).isZero();
  }

  @Test
  void aJobHasTheTimeToShowInACountThatLags() {
    Feed feed = new Feed(Feed.threaded(Strategy.DEADLINE, 3, 10));
    follow(feed, 0, 100, 0, Feed.running(0, true));
    feed.see(
        100,
        0,
        new QueueReading(
            1,
            Optional.of(Age.of(Duration.ZERO)),
            false,
            Counters.NONE,
            Feed.running(0, true).hints()));
    assertThat(follow(feed, 101, 13, 1, Feed.running(0, true))).containsOnly(1);
  }

  @Test
  void rowsThatWereReservedWhileNoWorkerRanKeepNoneAlive() {
    Feed feed = new Feed(Feed.settings(Strategy.DEADLINE, 0, 50));
    assertThat(follow(feed, 0, 60, 0, Feed.running(3, false))).containsOnly(0);
    assertThat(feed.see(60, 0, Feed.counted(1, 0.5, 3, 0, 0)).target()).isEqualTo(1);
    assertThat(follow(feed, 61, 200, 1, Feed.running(4, false))).containsOnly(1);
    assertThat(follow(feed, 261, 300, 1, Feed.counted(0, 0, 3, 1, 0))).endsWith(0);
  }

  @Test
  void aCountThatIsOutOfStepForAMomentWritesNoJobOff() {
    Feed feed = new Feed(Feed.settings(Strategy.DEADLINE, 0, 50));
    feed.see(0, 1, Feed.running(1, false));
    feed.see(1, 1, Feed.running(2, false));
    assertThat(follow(feed, 2, 600, 1, Feed.running(1, false))).containsOnly(1);
  }
}
