package dev.queueautoscale.drivers.store;

import static java.time.Duration.ofMinutes;

import java.time.Duration;
import java.time.Instant;
import java.util.OptionalLong;

/**
 * One queue's failures where only retries leave a trace. A job that fails for good leaves none, so
 * without a recent retry the figure is unknown, and not zero.
 */
public final class RetryTrace {
  /** Longer than the minute for which failures are shown. */
  private static final Duration RECENT = ofMinutes(2);

  private long last;
  private Instant knownUntil = Instant.MIN;

  /** Takes in the total of retries, and returns what to report of it. */
  public OptionalLong failed(long total, Instant now) {
    boolean known = now.isBefore(knownUntil);
    // A total counts from its first value, so the first retries show with the next read.
    long shown = known ? total : last;
    knownUntil = total > last ? now.plus(RECENT) : knownUntil;
    last = total;
    return now.isBefore(knownUntil) ? OptionalLong.of(shown) : OptionalLong.empty();
  }
}
