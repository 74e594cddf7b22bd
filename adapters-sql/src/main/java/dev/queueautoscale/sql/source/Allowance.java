package dev.queueautoscale.sql.source;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.function.LongSupplier;

/**
 * The database's time that a source may use: a small share of the time that passes, saved up to a
 * limit.
 */
final class Allowance {
  static final Duration FULL = ofSeconds(3);
  private static final double SHARE = 0.03;

  /** About a minute's worth, so that a read that waited for a lock is not paid for forever. */
  private static final Duration MOST_DEBT = ofSeconds(2);

  private final LongSupplier nanoTime;
  private long nanos = FULL.toNanos();
  private Optional<Instant> earnedUntil = Optional.empty();
  private long roundTrip = Long.MAX_VALUE;
  private long meteredAt;

  Allowance(LongSupplier nanoTime) {
    this.nanoTime = nanoTime;
  }

  void earn(Instant now) {
    double seconds = Math.max(0, Seconds.between(earnedUntil.orElse(now), now));
    earnedUntil = Optional.of(now);
    nanos = (long) Math.min((double) FULL.toNanos(), (double) nanos + SHARE * seconds * 1e9);
  }

  /** Time that has passed until now was not the database's. */
  void start() {
    meteredAt = nanoTime.getAsLong();
  }

  /** Only an empty statement has run since the start, which shows what the network takes. */
  void pinged() {
    roundTrip = Math.min(roundTrip, nanoTime.getAsLong() - meteredAt);
    start();
  }

  /** A statement is about to make a trip, of which the database sees nothing. */
  void travels() {
    meteredAt += roundTrip;
  }

  /** Charges the time since the start. */
  void charge() {
    nanos = Math.max(-MOST_DEBT.toNanos(), nanos - Math.max(0, nanoTime.getAsLong() - meteredAt));
    start();
  }

  boolean exceeds(Duration reserve) {
    return nanos > reserve.toNanos();
  }
}
