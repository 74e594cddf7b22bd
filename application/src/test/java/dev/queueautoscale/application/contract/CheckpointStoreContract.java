package dev.queueautoscale.application.contract;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.testing.Specimens;
import org.junit.jupiter.api.Test;

/** What every store of a single host's checkpoints promises. */
public abstract class CheckpointStoreContract {
  protected abstract CheckpointStore store();

  @Test
  void returnsTheLatestCheckpointOfEachWorkloadWhole() {
    CheckpointStore store = store();
    store.save("../a/b", Specimens.checkpoint(5));
    store.save("../a/b", Specimens.checkpoint(40));
    assertThat(store.load("../a/b")).contains(Specimens.checkpoint(40));
    assertThat(store.load("other")).isEmpty();
  }
}
