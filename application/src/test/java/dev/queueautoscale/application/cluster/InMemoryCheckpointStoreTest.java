package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.contract.CheckpointStoreContract;

class InMemoryCheckpointStoreTest extends CheckpointStoreContract {
  @Override
  protected CheckpointStore store() {
    return CheckpointStore.inMemory();
  }
}
