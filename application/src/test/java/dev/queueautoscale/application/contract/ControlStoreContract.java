package dev.queueautoscale.application.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.control.Pin;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** What every store of the operator's controls promises. */
public abstract class ControlStoreContract {
  /** Another handle on the same data, where the store has such a thing. */
  protected abstract ControlStore store();

  @Test
  void isAbsentUntilSomethingIsStoredAndThenNever() {
    assertThat(store().read()).isEmpty();
    store().update((controls, now) -> controls.resumingAll());
    assertThat(store().read().orElseThrow().origin()).isPresent();
  }

  @Test
  void keepsEveryKindOfControlWhole() {
    Controls stored =
        store()
            .update(
                (controls, now) ->
                    controls
                        .pausingAll()
                        .resuming("é \"q\"")
                        .pinning("a", new Pin(3, true, now.plusSeconds(60)))
                        .restarting("r1"));
    assertThat(store().read()).contains(stored);
    assertThat(List.of(stored.paused("a"), stored.paused("é \"q\""))).containsExactly(true, false);
  }

  @Test
  void changesMadeAtOnceAreAllKept() {
    IntStream.range(0, 20)
        .parallel()
        .forEach(i -> store().update((controls, now) -> controls.pausing("q" + i)));
    assertThat(store().read().orElseThrow().exceptions()).hasSize(20);
  }
}
