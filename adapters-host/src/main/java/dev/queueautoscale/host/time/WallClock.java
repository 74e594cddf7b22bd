package dev.queueautoscale.host.time;

import dev.queueautoscale.application.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.locks.LockSupport;

/**
 * The time of day, which may step. It times what a single host stores, as Redis does in a cluster.
 */
public final class WallClock implements Clock {
  @Override
  public Instant now() {
    return Instant.now().truncatedTo(ChronoUnit.MILLIS);
  }

  @Override
  public void sleep(Duration duration) {
    LockSupport.parkNanos(duration.toNanos());
  }
}
