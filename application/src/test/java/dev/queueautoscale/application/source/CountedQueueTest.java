package dev.queueautoscale.application.source;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Random;
import org.junit.jupiter.api.Test;

class CountedQueueTest {
  private final TestClock clock = new TestClock();
  private CountedQueue queue = new CountedQueue(Unacknowledged.RUNNING);

  private QueueReading after(int seconds, long ready, long unacknowledged, OptionalLong delivered) {
    clock.sleep(ofSeconds(seconds));
    var counts =
        new CountedQueue.Counts(ready, OptionalLong.of(unacknowledged), 0, Optional.empty());
    return queue.next(counts, delivered, clock.now());
  }

  private QueueReading after(int seconds, long ready) {
    return after(seconds, ready, 0, OptionalLong.empty());
  }

  @Test
  void jobsThatCameBetweenTwoDistantLooksAreDatedFromTheFirst() {
    after(1, 0);
    assertThat(after(20, 5).oldestAge()).contains(new Age(ofSeconds(20), false, true));
  }

  @Test
  void jobsThatWereThereAtFirstMayBeOlderUntilTheyHaveLeft() {
    after(1, 5);
    after(1, 8);
    assertThat(after(1, 4).oldestAge()).contains(new Age(ofSeconds(2), true, true));
    assertThat(after(1, 3).oldestAge()).contains(new Age(ofSeconds(2), false, true));
  }

  @Test
  void aStaleTotalShowsThatALevelBacklogTurnsOver() {
    QueueReading reading = after(1, 0);
    for (int second = 0; second < 60; second++) {
      reading = after(1, 30, 2, OptionalLong.of(second / 5 * 50));
    }
    assertThat(reading.oldestAge().orElseThrow().duration()).isBetween(ofSeconds(2), ofSeconds(3));
  }

  @Test
  void departuresAreNeverOvercountedAndAddUpInTheEnd() {
    for (int seed = 0; seed < 50; seed++) {
      Random random = new Random(seed);
      queue = new CountedQueue(Unacknowledged.RUNNING);
      List<Long> delivered = new ArrayList<>(List.of(0L));
      long backlog = 0;
      long counted = 0;
      for (int second = 0; second < 130; second++) {
        long total = delivered.get(delivered.size() - 1);
        long shown = delivered.get(Math.max(0, second / 5 * 5 - 4));
        counted = after(1, backlog, 0, OptionalLong.of(shown)).counters().departed().orElseThrow();
        assertThat(counted).isLessThanOrEqualTo(total);
        backlog += second < 100 ? random.nextInt(20) : 0;
        long taken = second < 100 ? Math.min(backlog, random.nextInt(20)) : 0;
        backlog -= taken;
        delivered.add(total + taken);
      }
      assertThat(counted).isEqualTo(delivered.get(130));
    }
  }

  @Test
  void aTotalThatIsResetAddsNothing() {
    after(1, 0, 0, OptionalLong.of(500));
    assertThat(after(1, 0, 0, OptionalLong.of(3)).counters().departed()).hasValue(0);
  }

  @Test
  void heldJobsKeepAWorkerAndAreNotTakenForRunningOnes() {
    queue = new CountedQueue(Unacknowledged.HELD);
    QueueReading reading = after(1, 0, 1000, OptionalLong.empty());
    assertThat(reading.inFlight()).isEmpty();
    assertThat(reading.hints().wakeIn()).contains(Duration.ZERO);
    assertThat(after(1, 0).hints().wakeIn()).isEmpty();
  }
}
