package dev.queueautoscale.host.state;

import static org.assertj.core.api.Assertions.assertThat;

import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.contract.CheckpointStoreContract;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FileCheckpointStoreTest extends CheckpointStoreContract {
  @TempDir private Path directory;

  @Override
  protected CheckpointStore store() {
    return new FileCheckpointStore(new StateDirectory(directory));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "{\"format\":1,\"measured\":{\"at\"", "{\"format\":1}", "{\"format\":99}"})
  void aDamagedHistoryIsNoHistory(String content) throws IOException {
    Files.writeString(
        Files.createDirectory(directory.resolve("history")).resolve(Digest.of("jobs") + ".json"),
        content);
    assertThat(store().load("jobs")).isEmpty();
  }
}
