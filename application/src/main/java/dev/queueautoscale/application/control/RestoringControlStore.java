package dev.queueautoscale.application.control;

import java.time.Instant;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Keeps a copy of the controls, and puts it back if the store loses them: an emptied Redis must not
 * end a pause. It lasts as long as the process, whatever becomes of its managers.
 */
public final class RestoringControlStore implements ControlStore {
  private final ControlStore store;
  private Controls known = Controls.NONE;

  public RestoringControlStore(ControlStore store) {
    this.store = store;
  }

  @Override
  public Optional<Controls> read() {
    Optional<Controls> stored = store.read();
    if (stored.isEmpty() && !known.equals(Controls.NONE)) {
      return Optional.of(update((current, now) -> current.equals(Controls.NONE) ? known : current));
    }
    known = stored.orElse(known);
    return stored;
  }

  @Override
  public Controls update(BiFunction<Controls, Instant, Controls> change) {
    Controls next = store.update(change);
    known = next;
    return next;
  }

  @Override
  public void close() {
    store.close();
  }
}
