package dev.queueautoscale.host.state;

import static java.time.Duration.ofDays;

import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Stream;

/** Keeps each workload's checkpoint in a file of the state directory. */
public final class FileCheckpointStore implements CheckpointStore {
  /** Discovered queues come and go, and their files must not pile up. */
  private static final Duration KEPT = ofDays(7);

  private static final int SAVES_PER_SWEEP = 1000;

  private final Path directory;
  private long saves;

  public FileCheckpointStore(StateDirectory state) {
    directory = state.resolve("history");
  }

  @Override
  public Optional<Checkpoint> load(String workload) {
    try {
      return StateFiles.read(file(workload), Checkpoint.class);
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  @Override
  public void save(String workload, Checkpoint checkpoint) {
    try {
      Files.createDirectories(directory);
      if (saves++ % SAVES_PER_SWEEP == 0) {
        long oldest = System.currentTimeMillis() - KEPT.toMillis();
        File[] old = directory.toFile().listFiles(file -> file.lastModified() < oldest);
        Stream.ofNullable(old).flatMap(Stream::of).forEach(File::delete);
      }
      StateFiles.write(file(workload), checkpoint);
    } catch (IOException e) {
      // A full disk must not stop the scaling, and the next checkpoint tries again.
    }
  }

  private Path file(String workload) {
    return directory.resolve(Digest.of(workload) + ".json");
  }
}
