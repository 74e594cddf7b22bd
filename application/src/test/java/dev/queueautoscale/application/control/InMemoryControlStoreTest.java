package dev.queueautoscale.application.control;

import dev.queueautoscale.application.contract.ControlStoreContract;
import dev.queueautoscale.application.testing.TestClock;

class InMemoryControlStoreTest extends ControlStoreContract {
  private final ControlStore store = ControlStore.inMemory(new TestClock());

  @Override
  protected ControlStore store() {
    return store;
  }
}
