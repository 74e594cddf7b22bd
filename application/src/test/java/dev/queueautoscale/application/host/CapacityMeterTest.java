package dev.queueautoscale.application.host;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.testing.TestClock;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import java.util.Collections;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CapacityMeterTest {
  private final TestClock clock = new TestClock();
  private Optional<HostLoad> load =
      Optional.of(new HostLoad(new Resources(2, 100_000), Resources.NONE));
  private final CapacityMeter meter = new CapacityMeter(() -> load);

  private int capacityWith(int workers, int ageSeconds, Resources each) {
    clock.sleep(ofSeconds(1));
    return meter
        .measure(
            HostLimits.DEFAULT,
            Collections.nCopies(
                workers, new WorkerUsage("jobs", ageSeconds >= 3, Optional.of(each))),
            workers,
            clock.now())
        .room()
        .capacity()
        .workers();
  }

  @Test
  void guessesAWorkersCostUntilOneHasSettled() {
    assertThat(capacityWith(0, 0, Resources.NONE)).isEqualTo(7);
    assertThat(capacityWith(2, 5, new Resources(0.05, 20))).isEqualTo(32);
  }

  @Test
  void workersThatAreStillBootingUseUpTheRoomTheyWereGiven() {
    assertThat(capacityWith(7, 1, Resources.NONE)).isEqualTo(7);
  }

  @Test
  void remembersThatWorkersWereCostlyWhileTheyIdle() {
    capacityWith(1, 5, new Resources(0.7, 20));
    assertThat(capacityWith(1, 6, new Resources(0, 20))).isEqualTo(3);
  }

  @Test
  void aHostThatCannotBeReadKeepsItsLastCapacity() {
    capacityWith(0, 0, Resources.NONE);
    load = Optional.empty();
    assertThat(capacityWith(3, 5, Resources.NONE)).isEqualTo(7);
  }
}
