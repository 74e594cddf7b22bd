package dev.queueautoscale.application.control;

import dev.queueautoscale.application.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Keeps the operator's controls where they outlive any manager. Its methods may throw {@link
 * dev.queueautoscale.application.cluster.StoreException}.
 */
public interface ControlStore extends AutoCloseable {
  /** Absent if nothing was ever stored, or the store has lost it or set it aside as damaged. */
  Optional<Controls> read();

  /** Applies a change, which is told the store's time, without losing one made meanwhile. */
  Controls update(BiFunction<Controls, Instant, Controls> change);

  @Override
  default void close() {}

  /** A store that lasts as long as the process. */
  static ControlStore inMemory(Clock clock) {
    return new ControlStore() {
      private Optional<Controls> stored = Optional.empty();

      @Override
      public synchronized Optional<Controls> read() {
        return stored;
      }

      @Override
      public synchronized Controls update(BiFunction<Controls, Instant, Controls> change) {
        stored =
            Optional.of(change.apply(stored.orElse(Controls.begunAt(clock.now())), clock.now()));
        return stored.get();
      }
    };
  }
}
