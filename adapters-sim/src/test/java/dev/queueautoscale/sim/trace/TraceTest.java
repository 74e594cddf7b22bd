package dev.queueautoscale.sim.trace;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class TraceTest {
  @Test
  void jobsInAnyOrderComeBackByArrivalWithTheirDurations() {
    Random random = new Random(1);
    Trace.Builder builder = new Trace.Builder();
    for (int i = 0; i < 700_000; i++) {
      double arrival = random.nextInt(2_000_000_000) / 1000.0;
      builder.add(arrival, 0.001 + arrival / 7);
    }
    Trace.Cursor cursor = builder.build(GeneratedLoad.START).cursor();
    double last = 0;
    double worstError = 0;
    boolean sorted = true;
    for (; Double.isFinite(cursor.arrival()); cursor.advance()) {
      sorted &= cursor.arrival() >= last;
      last = cursor.arrival();
      worstError = Math.max(worstError, Math.abs(cursor.duration() / (0.001 + last / 7) - 1));
    }
    assertThat(cursor.passed()).isEqualTo(700_000);
    assertThat(sorted).isTrue();
    assertThat(worstError).isLessThan(1e-4);
  }

  @ParameterizedTest
  @EnumSource
  void aGeneratedLoadHasAboutTheRateAndJobTimeAskedFor(GeneratedLoad load) {
    Trace trace = load.trace(2, ofHours(24), ofSeconds(3), 1);
    assertThat(trace.jobs() / 86_400.0).isCloseTo(2, withinPercentage(15));
    assertThat(trace.workSeconds() / trace.jobs()).isCloseTo(3, withinPercentage(2));
  }
}
