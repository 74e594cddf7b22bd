package dev.queueautoscale.bootstrap.remote;

import static java.time.Duration.ofSeconds;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.queueautoscale.application.testing.Specimens;
import dev.queueautoscale.application.testing.TestCluster;
import dev.queueautoscale.application.testing.TestHost;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class WaitTest {
  private final TestCluster cluster = Specimens.overloaded();
  private final List<String> said = new ArrayList<>();

  private Wait waiting() {
    return new Wait(
        () -> {
          cluster.run(1);
          return cluster.store.data().summary().orElseThrow(() -> new IOException("nobody leads"));
        },
        cluster.clock,
        said::add);
  }

  @Test
  void oneGoodSummaryIsNotEnoughAndProgressIsSaidOnce() throws IOException {
    Iterator<String> states = List.of("a", "a", "", "b", "", "", "").iterator();
    waiting()
        .until(
            summary -> Stream.of(states.next()).filter(state -> !state.isEmpty()).toList(),
            Optional.empty());
    assertThat(states).isExhausted();
    assertThat(said).containsExactly("waiting for a", "waiting for b");
  }

  @Test
  void givesUpAtItsTimeoutOrWhenNobodyAnswers() {
    assertThatThrownBy(() -> waiting().until(summary -> List.of("a"), Optional.of(ofSeconds(20))))
        .hasMessageContaining("timed out waiting for a");
    cluster.hosts.forEach(TestHost::crash);
    assertThatThrownBy(() -> waiting().until(summary -> List.of("a"), Optional.empty()))
        .hasMessageContaining("nobody leads");
  }
}
