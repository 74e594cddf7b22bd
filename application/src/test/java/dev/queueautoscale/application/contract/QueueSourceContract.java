package dev.queueautoscale.application.contract;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What every source promises, on a first-in, first-out queue. */
public abstract class QueueSourceContract {
  protected final TestClock clock = new TestClock();

  protected abstract QueueSource source();

  /** Adds jobs that are due now. */
  protected abstract void push(String queue, int jobs) throws Exception;

  /** Removes the oldest jobs, as workers would. */
  protected abstract void take(String queue, int jobs) throws Exception;

  /** A source whose store is not there. */
  protected abstract QueueSource unreachable() throws Exception;

  /** Whether the store tells ages. If not, they are estimated from its counts, and must say so. */
  protected boolean tellsAges() {
    return true;
  }

  /** Whether jobs that leave show even while as many arrive. */
  protected boolean showsTurnover() {
    return true;
  }

  /** The most awkward name that the store allows. */
  protected String awkwardName() {
    return "é '\"; DROP TABLE jobs; -- {x} * $(id)";
  }

  private Age age(int seconds) {
    return new Age(ofSeconds(seconds), false, !tellsAges());
  }

  protected final QueueReading read(String queue) {
    ReadResult result = source().read(List.of(queue), clock.now()).get(queue);
    assertThat(result).isInstanceOf(ReadResult.Seen.class);
    return ((ReadResult.Seen) result).given(0).reading();
  }

  /** Lets time pass with a read each second, and returns the last. */
  protected final QueueReading watch(String queue, int seconds) {
    QueueReading reading = read(queue);
    for (int second = 0; second < seconds; second++) {
      clock.sleep(ofSeconds(1));
      reading = read(queue);
    }
    return reading;
  }

  @Test
  void anEmptyQueueHasNoBacklogAndNoAge() {
    assertThat(read("emails").backlog()).isZero();
    assertThat(read("emails").oldestAge()).contains(Age.of(Duration.ZERO));
  }

  @Test
  void answersForEachQueueOnItsOwn() throws Exception {
    push("a", 3);
    push("b", 5);
    Map<String, ReadResult> results = source().read(List.of("a", "b", "c"), clock.now());
    assertThat(
            Stream.of("a", "b", "c")
                .map(queue -> ((ReadResult.Seen) results.get(queue)).reading().backlog()))
        .containsExactly(3L, 5L, 0L);
  }

  @Test
  void theAgeIsThatOfTheOldestJobStillWaiting() throws Exception {
    watch("emails", 1);
    push("emails", 4);
    watch("emails", 5);
    push("emails", 4);
    assertThat(watch("emails", 2).oldestAge()).contains(age(7));

    take("emails", 3);
    assertThat(read("emails").oldestAge()).contains(age(7));
    take("emails", 1);
    assertThat(read("emails").oldestAge()).contains(age(2));
  }

  @Test
  void aBacklogThatStaysLevelWhileItTurnsOverStaysYoung() throws Exception {
    push("emails", 30);
    for (int second = 0; second < 20; second++) {
      watch("emails", 1);
      take("emails", 10);
      push("emails", 10);
    }
    assertThat(read("emails").backlog()).isEqualTo(30);
    // An estimate may only err on the side of too old.
    assertThat(read("emails").oldestAge())
        .contains(showsTurnover() ? age(2) : new Age(ofSeconds(20), true, true));
  }

  @Test
  void aQueueNameIsOnlyEverAName() throws Exception {
    String name = awkwardName();
    push(name, 2);
    push("other", 1);
    assertThat(read(name).backlog()).isEqualTo(2);
    assertThat(read("other").backlog()).isEqualTo(1);
  }

  @Test
  void aStoreThatIsNotThereIsBlindAndNotEmpty() throws Exception {
    try (QueueSource source = unreachable()) {
      assertThat(source.read(List.of("a", "b"), clock.now()))
          .containsOnlyKeys("a", "b")
          .allSatisfy((queue, result) -> assertThat(result).isInstanceOf(ReadResult.Blind.class));
    }
  }
}
