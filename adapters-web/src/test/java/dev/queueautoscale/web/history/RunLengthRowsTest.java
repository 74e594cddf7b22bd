package dev.queueautoscale.web.history;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RunLengthRowsTest {
  private final RunLengthRows runs = new RunLengthRows(100);

  private void append(int bucket, float value) {
    float[] row = new float[Bucket.METRICS.size()];
    Arrays.fill(row, value);
    runs.append(bucket, row);
  }

  @Test
  void equalRowsAreStoredOnceEvenWhenUnknown() {
    IntStream.range(0, 1000).forEach(bucket -> append(bucket, Float.NaN));
    assertThat(runs.room()).isOne();
  }

  @Test
  void onlyTheLatestAreKeptAndTheRoomIsGivenBackAfterABusySpell() {
    IntStream.range(0, 1000).forEach(bucket -> append(bucket, bucket));
    assertThat(runs.room()).isLessThanOrEqualTo(101);
    assertThat(runs.value(899, 0)).isNaN();
    assertThat(runs.value(900, 0)).isEqualTo(900);
    assertThat(runs.value(999, 6)).isEqualTo(999);

    IntStream.range(1000, 1200).forEach(bucket -> append(bucket, 0));
    assertThat(runs.room()).isLessThanOrEqualTo(4);
    assertThat(runs.value(1150, 0)).isZero();
  }
}
