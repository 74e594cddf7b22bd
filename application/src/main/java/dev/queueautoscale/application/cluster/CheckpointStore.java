package dev.queueautoscale.application.cluster;

import dev.queueautoscale.domain.sizing.SizingState;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Keeps a single host's sizing histories across restarts. A failure only costs accuracy. */
public interface CheckpointStore {
  Optional<SizingState> load(String workload);

  void save(String workload, SizingState history);

  /** A store that lasts as long as the process. */
  static CheckpointStore inMemory() {
    Map<String, SizingState> histories = new HashMap<>();
    return new CheckpointStore() {
      @Override
      public Optional<SizingState> load(String workload) {
        return Optional.ofNullable(histories.get(workload));
      }

      @Override
      public void save(String workload, SizingState history) {
        histories.put(workload, history);
      }
    };
  }
}
