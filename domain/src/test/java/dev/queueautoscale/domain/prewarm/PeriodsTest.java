package dev.queueautoscale.domain.prewarm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PeriodsTest {
  private static List<Double> bins(IntFunction<Double> load) {
    return IntStream.range(0, Rhythm.MOST_BINS).mapToObj(load).toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {8, 37, 120, 288})
  void findsThePeriodAndNotAMultiple(int period) {
    Random random = new Random(period);
    assertThat(
            Periods.find(
                bins(
                    i ->
                        i % period < 1 + period / 10
                            ? random.nextDouble(20, 100)
                            : random.nextDouble(3)),
                Tuning.STANDARD))
        .isEqualTo(period);
  }

  @Test
  void findsNoneInNoiseATrendAStepOrSilence() {
    Random random = new Random(1);
    assertThat(
            Stream.<IntFunction<Double>>of(
                    i -> random.nextDouble(100),
                    i -> (double) i,
                    i -> i > 500 ? 90.0 : 5.0,
                    i -> 0.0)
                .map(load -> Periods.find(bins(load), Tuning.STANDARD)))
        .containsOnly(0);
  }

  @Test
  void trustFallsWithEachMissAndReturnsWithAHit() {
    Arrivals none = new Arrivals(Instant.EPOCH, 1, 0, true, false);
    Trust once = Trust.FULL.during(100, none).settled(Tuning.STANDARD);
    Trust twice = once.during(100, none).settled(Tuning.STANDARD);
    assertThat(List.of(once.actedOn(Tuning.STANDARD), twice.actedOn(Tuning.STANDARD)))
        .containsExactly(0.4, 0.0);
    assertThat(
            twice
                .during(100, new Arrivals(Instant.EPOCH, 1, 60, true, true))
                .settled(Tuning.STANDARD))
        .isEqualTo(Trust.FULL);
  }
}
