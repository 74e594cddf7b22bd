package dev.queueautoscale.brokers.rabbitmq;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.testing.TestClock;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ReturnedJobsTest {
  private final TestClock clock = new TestClock();
  private final ReturnedJobs returned = new ReturnedJobs();

  private boolean next(long ready, long consumers) {
    clock.sleep(ofSeconds(1));
    return returned.suspected(new AmqpLink.Counted(ready, consumers), clock.now());
  }

  @Test
  void jobsThatAreHeldForADayGetAboutOneNewWorkerAnHour() {
    int starts = 0;
    for (Instant end = clock.now().plus(ofHours(24)); clock.now().isBefore(end); starts++) {
      next(5, 0);
      while (next(0, 1)) {
        clock.sleep(ofSeconds(4));
      }
      next(0, 0);
    }
    assertThat(starts).isBetween(24, 32);
  }

  @Test
  void aJobThatComesLaterIsJustANewOne() {
    next(0, 1);
    IntStream.range(0, 15).forEach(second -> next(0, 0));
    assertThat(next(1, 0)).isFalse();
  }
}
