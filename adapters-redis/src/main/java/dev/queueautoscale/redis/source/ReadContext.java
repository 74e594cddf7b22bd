package dev.queueautoscale.redis.source;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * One read of one queue.
 *
 * @param now the steady time, for ages that come of watching
 * @param wallTime for ages that come of stamps
 * @param budget the bytes that Redis may copy for it, beyond the jobs at the ends of its list
 * @param emptyAt a time at which discovery had not yet found it
 */
public record ReadContext(Instant now, Instant wallTime, long budget, Optional<Instant> emptyAt) {
  /** Zero for a stamp from a clock that is ahead. */
  public Age since(double unixSeconds) {
    return Age.of(atLeastZero(Seconds.unix(wallTime) - unixSeconds));
  }

  public Duration until(double unixSeconds) {
    return atLeastZero(unixSeconds - Seconds.unix(wallTime));
  }

  public String wallSeconds() {
    return Seconds.unixText(wallTime);
  }

  private static Duration atLeastZero(double seconds) {
    return ofMillis(Math.round(1000 * Math.max(0, Math.min(1e9, seconds))));
  }
}
