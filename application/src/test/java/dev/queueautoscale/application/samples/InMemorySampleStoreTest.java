package dev.queueautoscale.application.samples;

import dev.queueautoscale.application.contract.SampleStoreContract;

class InMemorySampleStoreTest extends SampleStoreContract {
  @Override
  protected SampleStore store() {
    return SampleStore.inMemory();
  }
}
