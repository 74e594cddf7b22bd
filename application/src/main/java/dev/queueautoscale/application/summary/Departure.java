package dev.queueautoscale.application.summary;

import java.time.Duration;
import java.time.Instant;

/**
 * A manager that is no longer a member. The store remembers it, so that every leader knows.
 *
 * @param lost whether it fell silent, rather than drained and left
 */
public record Departure(String managerId, String host, Instant lastSeenAt, boolean lost) {
  public static final Duration REMEMBERED = Duration.ofMinutes(15);
}
