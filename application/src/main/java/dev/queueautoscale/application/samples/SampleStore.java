package dev.queueautoscale.application.samples;

import java.time.Duration;
import java.util.List;
import java.util.Map;

/**
 * Recent samples of one kind, shared by whichever managers use the same store. Its methods may
 * throw {@link dev.queueautoscale.application.cluster.StoreException}.
 */
public interface SampleStore extends AutoCloseable {
  /**
   * Adds this manager's samples, and returns every manager's that this store has not yet returned.
   *
   * @param added for each workload of interest, with an empty list where there is nothing to add
   * @param maxAge older samples are not returned
   */
  Map<String, List<Duration>> exchange(Map<String, List<Duration>> added, Duration maxAge);

  @Override
  default void close() {}

  /** With one manager, the samples that it adds are all there are. */
  static SampleStore inMemory() {
    return (added, maxAge) -> added;
  }

  /** Drops every sample, which turns the signal off. */
  static SampleStore off() {
    return (added, maxAge) -> Map.of();
  }
}
