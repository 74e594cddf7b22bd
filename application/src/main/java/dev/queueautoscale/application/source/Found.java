package dev.queueautoscale.application.source;

import java.util.Optional;
import java.util.Set;

/**
 * What one step of discovery turned up.
 *
 * @param failure why the step could not be taken; it must hold no secret
 */
public record Found(Set<String> queues, Optional<String> failure) {
  public static final Found NOTHING = of(Set.of());

  public static Found of(Set<String> queues) {
    return new Found(queues, Optional.empty());
  }

  public static Found failed(String reason) {
    return new Found(Set.of(), Optional.of(reason));
  }
}
