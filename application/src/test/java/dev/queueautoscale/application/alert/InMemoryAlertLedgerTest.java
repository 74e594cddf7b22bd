package dev.queueautoscale.application.alert;

import dev.queueautoscale.application.contract.AlertLedgerContract;
import dev.queueautoscale.application.testing.TestClock;

class InMemoryAlertLedgerTest extends AlertLedgerContract {
  private final AlertLedger ledger = new InMemoryAlertLedger(new TestClock());

  @Override
  protected AlertLedger ledger() {
    return ledger;
  }
}
