package dev.queueautoscale.application.source;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.OptionalLong;

/**
 * Counts the jobs that have left a backlog, from its live length and from a total of deliveries
 * that is updated only every few seconds. Each shows some, so the larger of the two is believed.
 */
final class Departures {
  /** What an update of the total adds is spread over this long, or it would look like a surge. */
  private static final double UPDATED_SECONDS = 5;

  /** The deliveries in a total may be this old. */
  private static final Duration STALE = ofSeconds(10);

  private OptionalLong lastDelivered = OptionalLong.empty();
  private Instant lastAt = Instant.EPOCH;
  private Instant emptyAt = Instant.EPOCH;
  private Instant shortenedAt = Instant.EPOCH;
  private long total;

  /** The deliveries that {@link #total} lacks; negative while it is ahead. */
  private long owed;

  private double perSecond;

  /** Returns how many of the jobs that were waiting have surely left. */
  long next(long before, long backlog, OptionalLong delivered, Instant now) {
    long shorter = Math.max(0, before - backlog);
    long growth =
        delivered.isPresent() && lastDelivered.isPresent()
            ? delivered.getAsLong() - lastDelivered.getAsLong()
            : -1;
    owed = growth < 0 ? 0 : owed + growth - shorter;
    if (growth > 0) {
      perSecond = (double) owed / UPDATED_SECONDS;
    }
    emptyAt = before == 0 ? now : emptyAt;
    // Jobs that expired or were purged never show as deliveries.
    owed = shorter == 0 && now.isAfter(shortenedAt.plus(STALE)) ? Math.max(0, owed) : owed;
    shortenedAt = shorter > 0 ? now : shortenedAt;
    long hidden =
        Math.max(0, Math.min(owed, (long) Math.ceil(perSecond * Seconds.between(lastAt, now))));
    owed -= hidden;
    total += shorter + hidden;
    lastDelivered = delivered;
    lastAt = now;
    // Deliveries from before this backlog formed were not of its jobs.
    return shorter + (now.isBefore(emptyAt.plus(STALE)) ? 0 : hidden);
  }

  long total() {
    return total;
  }
}
