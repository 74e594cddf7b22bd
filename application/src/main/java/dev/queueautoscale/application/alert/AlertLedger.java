package dev.queueautoscale.application.alert;

import java.time.Duration;
import java.util.Set;

/**
 * Remembers which troubles the operator has been told of, for all managers of an app. Its methods
 * may throw {@link dev.queueautoscale.application.cluster.StoreException}.
 */
public interface AlertLedger extends AutoCloseable {
  Set<String> open();

  /**
   * Opens and returns those of the troubles that are not open, and were not within the cooldown.
   */
  Set<String> raise(Set<String> troubles, Duration cooldown);

  /** Closes and returns those of the troubles that were open. */
  Set<String> clear(Set<String> troubles);

  @Override
  default void close() {}
}
