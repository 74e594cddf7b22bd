package dev.queueautoscale.domain.capacity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.capacity.HostCapacity.Limiter;
import java.util.OptionalInt;
import org.junit.jupiter.api.Test;

class HostCapacityTest {
  private static final Resources COST = new Resources(0.2, 128);

  private static HostCapacity capacity(
      HostLimits limits, Resources total, Resources used, int live) {
    return HostCapacity.of(limits, new HostLoad(total, used), live, COST);
  }

  @Test
  void addsWhatTheScarcerResourceAllowsToTheWorkersItRuns() {
    assertThat(capacity(HostLimits.DEFAULT, new Resources(4, 16_000), new Resources(1, 1000), 3))
        .isEqualTo(new HostCapacity(14, 101, Limiter.CPU));
    assertThat(capacity(HostLimits.DEFAULT, new Resources(16, 2000), new Resources(1, 1000), 3))
        .isEqualTo(new HostCapacity(8, 8, Limiter.MEMORY));
  }

  @Test
  void aSmallOrFullHostStillHoldsOneWorker() {
    assertThat(
            capacity(HostLimits.DEFAULT, new Resources(0.5, 512), new Resources(0.05, 100), 0)
                .workers())
        .isEqualTo(1);
    assertThat(
            capacity(HostLimits.DEFAULT, new Resources(0.5, 512), new Resources(0.5, 500), 0)
                .workers())
        .isEqualTo(1);
  }

  @Test
  void aBusyHostKeepsItsWorkersButTheConfiguredMaximumIsHard() {
    Resources full = new Resources(4, 8000);
    assertThat(capacity(HostLimits.DEFAULT, full, full, 9).workers()).isEqualTo(9);
    assertThat(capacity(new HostLimits(85, 85, 0.2, OptionalInt.of(5)), full, full, 9))
        .isEqualTo(new HostCapacity(5, 5, Limiter.MAX_WORKERS));
  }
}
