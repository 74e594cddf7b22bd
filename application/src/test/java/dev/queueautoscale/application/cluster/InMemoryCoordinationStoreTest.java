package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.contract.CoordinationStoreContract;
import dev.queueautoscale.application.testing.TestClock;
import java.time.Duration;

class InMemoryCoordinationStoreTest extends CoordinationStoreContract {
  private final TestClock clock = new TestClock();
  private final CoordinationStore store =
      new InMemoryCoordinationStore(clock, TIMING, CheckpointStore.inMemory());

  @Override
  protected CoordinationStore store() {
    return store;
  }

  @Override
  protected void pass(Duration time) {
    clock.sleep(time);
  }
}
