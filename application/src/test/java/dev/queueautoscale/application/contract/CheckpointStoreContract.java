package dev.queueautoscale.application.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.testing.Specimens;
import org.junit.jupiter.api.Test;

/** What every store of a single host's histories promises. */
public abstract class CheckpointStoreContract {
  protected abstract CheckpointStore store();

  @Test
  void returnsTheLatestHistoryOfEachWorkloadWhole() {
    CheckpointStore store = store();
    store.save("../a/b", Specimens.history(5));
    store.save("../a/b", Specimens.history(40));
    assertThat(store.load("../a/b")).contains(Specimens.history(40));
    assertThat(store.load("other")).isEmpty();
  }
}
