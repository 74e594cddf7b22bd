package dev.queueautoscale.application.leader;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * Makes a leader that can't do its job give way, in case the fault is its own: a stale password, a
 * lost route, an older release.
 */
final class StepDown {
  /** Long enough for any other manager to take the lease. */
  private static final Duration ASIDE = ofSeconds(3);

  /** If every manager has the same trouble, passing the lease round and round would not help. */
  private static final Duration AT_MOST_EVERY = ofMinutes(5);

  private static final Duration PATIENCE = ofSeconds(10);

  private Optional<Instant> failingSince = Optional.empty();
  private Instant lastAt = Instant.MIN;

  /** Notes whether this manager led, among others, without being able to size anything. */
  void note(boolean failing, Instant now) {
    failingSince = failing ? failingSince.or(() -> Optional.of(now)) : Optional.empty();
    if (failingSince.filter(since -> !now.isBefore(since.plus(PATIENCE))).isPresent()
        && now.isAfter(lastAt.plus(AT_MOST_EVERY))) {
      lastAt = now;
    }
  }

  boolean justNow(Instant now) {
    return !now.isAfter(lastAt.plus(ASIDE));
  }
}
