package dev.queueautoscale.host.state;

import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.domain.sizing.History;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Keeps each workload's history in a file of the state directory. */
public final class FileCheckpointStore implements CheckpointStore {
  private final Path directory;

  public FileCheckpointStore(StateDirectory state) {
    directory = state.resolve("history");
  }

  @Override
  public Optional<History> load(String workload) {
    try {
      return StateFiles.read(file(workload), History.class);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  @Override
  public void save(String workload, History history) {
    try {
      Files.createDirectories(directory);
      StateFiles.write(file(workload), history);
    } catch (IOException e) {
      // A full disk must not stop the scaling, and the next checkpoint tries again.
    }
  }

  private Path file(String workload) {
    return directory.resolve(Digest.of(workload) + ".json");
  }
}
