package dev.queueautoscale.domain.hybrid;

import dev.queueautoscale.domain.forecast.BacklogWindow;
import java.time.Instant;

/** What the hybrid strategy carries from one observation to the next. */
public record HybridMemory(BacklogWindow window, LastChange lastChange) {

  /** Counts the start as a rise, so that an inherited pool is not shrunk for lack of history. */
  public static HybridMemory startingAt(Instant now) {
    return new HybridMemory(BacklogWindow.EMPTY, new LastChange(now, true));
  }
}
