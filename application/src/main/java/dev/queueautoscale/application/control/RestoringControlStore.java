package dev.queueautoscale.application.control;

import java.time.Instant;
import java.util.Optional;
import java.util.function.BiFunction;

/**
 * Keeps a copy of the controls, and puts it back if the store loses them: an emptied Redis or a
 * spoilt file must not end a pause. Orders given since the loss are kept too.
 */
public final class RestoringControlStore implements ControlStore {
  private final ControlStore store;
  private Optional<Controls> known = Optional.empty();

  public RestoringControlStore(ControlStore store) {
    this.store = store;
  }

  @Override
  public Optional<Controls> read() {
    Optional<Controls> stored = store.read();
    boolean lost =
        known.isPresent() && stored.filter(found -> found.equals(restored(found))).isEmpty();
    known = lost ? Optional.of(update((current, now) -> current)) : stored;
    return known;
  }

  @Override
  public Controls update(BiFunction<Controls, Instant, Controls> change) {
    Controls next = store.update((current, now) -> change.apply(restored(current), now));
    known = Optional.of(next);
    return next;
  }

  private Controls restored(Controls stored) {
    return known.map(stored::over).orElse(stored);
  }

  @Override
  public void close() {
    store.close();
  }
}
