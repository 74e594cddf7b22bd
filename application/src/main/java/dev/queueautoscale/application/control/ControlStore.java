package dev.queueautoscale.application.control;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.time.Clock;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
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
    AtomicReference<Optional<Controls>> stored = new AtomicReference<>(Optional.empty());
    return new ControlStore() {
      @Override
      public Optional<Controls> read() {
        return requireNonNull(stored.get());
      }

      @Override
      public Controls update(BiFunction<Controls, Instant, Controls> change) {
        return stored
            .updateAndGet(
                old ->
                    Optional.of(
                        change.apply(old.orElse(Controls.begunAt(clock.now())), clock.now())))
            .orElseThrow();
      }
    };
  }
}
