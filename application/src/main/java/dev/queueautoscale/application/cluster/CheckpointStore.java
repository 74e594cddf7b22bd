package dev.queueautoscale.application.cluster;

import dev.queueautoscale.domain.checkpoint.Checkpoint;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Keeps a single host's sizing checkpoints across restarts. A failure only costs accuracy. */
public interface CheckpointStore {
  Optional<Checkpoint> load(String workload);

  void save(String workload, Checkpoint checkpoint);

  /** A store that lasts as long as the process. */
  static CheckpointStore inMemory() {
    Map<String, Checkpoint> checkpoints = new HashMap<>();
    return new CheckpointStore() {
      @Override
      public Optional<Checkpoint> load(String workload) {
        return Optional.ofNullable(checkpoints.get(workload));
      }

      @Override
      public void save(String workload, Checkpoint checkpoint) {
        checkpoints.put(workload, checkpoint);
      }
    };
  }
}
