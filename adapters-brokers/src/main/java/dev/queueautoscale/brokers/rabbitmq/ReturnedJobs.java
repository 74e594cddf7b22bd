package dev.queueautoscale.brokers.rabbitmq;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * Notices jobs that turn up just as the last worker stops. It was probably holding them for later,
 * and they would get a new worker each time. So that one is kept, for twice as long each time.
 */
final class ReturnedJobs {
  /** A worker stops consuming at once, and returns its jobs as it exits. */
  private static final Duration EXITS_WITHIN = ofSeconds(10);

  private static final Duration FIRST_KEPT = ofMinutes(1);
  private static final Duration LONGEST_KEPT = ofHours(1);

  /** When a consumer last had nothing left to take. */
  private Optional<Instant> drainedAt = Optional.empty();

  private Duration next = FIRST_KEPT;
  private Instant keptUntil = Instant.MIN;

  boolean suspected(AmqpLink.Counted counts, Instant now) {
    if (counts.consumers() > 0) {
      drainedAt = Optional.of(now).filter(any -> counts.ready() == 0);
    } else if (drainedAt.filter(at -> now.isAfter(at.plus(EXITS_WITHIN))).isPresent()) {
      drainedAt = Optional.empty();
      next = FIRST_KEPT;
    } else if (drainedAt.isPresent() && counts.ready() > 0) {
      drainedAt = Optional.empty();
      keptUntil = now.plus(next);
      next = Collections.min(List.of(next.multipliedBy(2), LONGEST_KEPT));
    }
    return now.isBefore(keptUntil);
  }
}
