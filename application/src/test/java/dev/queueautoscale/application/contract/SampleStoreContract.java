package dev.queueautoscale.application.contract;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.samples.SampleStore;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What every store of samples promises. */
public abstract class SampleStoreContract {
  protected abstract SampleStore store();

  @Test
  void returnsEachSampleOnceAndUnderItsOwnWorkload() {
    SampleStore store = store();
    Map<String, List<Duration>> added =
        Map.of("a", List.of(ofMillis(1500), ofSeconds(2)), "b", List.of(ofSeconds(9)));
    Map<String, List<Duration>> nothing = Map.of("a", List.of(), "b", List.of());
    assertThat(store.exchange(added, ofMinutes(1))).isEqualTo(added);
    assertThat(store.exchange(nothing, ofMinutes(1))).isEqualTo(nothing);
    assertThat(store.exchange(added, ofMinutes(1))).isEqualTo(added);
  }
}
