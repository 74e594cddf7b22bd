package dev.queueautoscale.application.contract;

import static java.time.Duration.ofHours;
import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.alert.AlertLedger;
import java.time.Duration;
import java.util.Set;
import org.junit.jupiter.api.Test;

/** What every ledger of alerts promises. */
public abstract class AlertLedgerContract {
  protected abstract AlertLedger ledger();

  @Test
  void aTroubleIsRaisedOnceAndClearedOnce() {
    assertThat(ledger().raise(Set.of("a", "b"), Duration.ZERO)).containsOnly("a", "b");
    assertThat(ledger().raise(Set.of("a", "c"), Duration.ZERO)).containsOnly("c");
    assertThat(ledger().clear(Set.of("a", "x"))).containsOnly("a");
    assertThat(ledger().clear(Set.of("a"))).isEmpty();
    assertThat(ledger().open()).containsOnly("b", "c");
    assertThat(ledger().raise(Set.of("a"), Duration.ZERO)).containsOnly("a");
  }

  @Test
  void aTroubleThatReturnsWithinItsCooldownIsNotRaised() {
    ledger().raise(Set.of("a"), ofHours(1));
    ledger().clear(Set.of("a"));
    assertThat(ledger().raise(Set.of("a"), ofHours(1))).isEmpty();
    assertThat(ledger().open()).isEmpty();
  }
}
