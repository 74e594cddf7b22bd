package dev.queueautoscale.application.source;

import static java.util.Objects.requireNonNull;

import java.util.Optional;
import java.util.Set;

/**
 * What one step of discovery turned up.
 *
 * @param failure why the step could not be taken; it must hold no secret
 */
public record DiscoveryResult(Set<String> queues, Optional<String> failure) {
  public static final DiscoveryResult NOTHING = of(Set.of());

  public DiscoveryResult {
    queues = Set.copyOf(queues);
    requireNonNull(failure);
  }

  public static DiscoveryResult of(Set<String> queues) {
    return new DiscoveryResult(queues, Optional.empty());
  }

  public static DiscoveryResult failed(String reason) {
    return new DiscoveryResult(Set.of(), Optional.of(reason));
  }
}
