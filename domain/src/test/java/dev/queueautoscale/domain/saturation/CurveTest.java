package dev.queueautoscale.domain.saturation;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.queueautoscale.domain.tuning.Tuning;
import java.util.List;
import org.junit.jupiter.api.Test;

class CurveTest {
  /** Each pair is a pool size and the jobs that it finished a second, for 20 s. */
  private static Curve curve(double... pairs) {
    Curve curve = new Curve(List.of());
    for (int i = 0; i < pairs.length; i += 2) {
      curve = curve.with(new Level(20, 20 * pairs[i], 20 * pairs[i + 1]), Tuning.STANDARD);
    }
    return curve;
  }

  @Test
  void theKneeIsTheBestThroughputTimesTheUnhinderedJobTime() {
    assertThat(curve(100, 20, 40, 20, 5, 10).knee(0.5)).isCloseTo(10, withinPercentage(15));
    assertThat(curve(100, 4.2, 24, 9.6, 6, 6).knee(0.5)).isCloseTo(12, withinPercentage(15));
  }

  @Test
  void levelThroughputAloneOnlyBoundsTheKnee() {
    assertThat(curve(100, 10, 40, 10).knee(0.15)).isLessThan(20);
  }

  @Test
  void throughputInProportionHasNoKneeBelowTheLargestPool() {
    assertThat(curve(40, 8, 16, 3.2).knee(0.5)).isGreaterThan(40);
  }

  @Test
  void whatFasterJobsContradictIsForgotten() {
    assertThat(curve(100, 10, 5, 5, 12, 10, 12, 30).levels()).hasSize(1);
  }
}
