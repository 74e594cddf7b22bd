package dev.queueautoscale.embedding;

import dev.queueautoscale.application.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.concurrent.locks.LockSupport;

/** Unix time as it stood at the start, which does not step when the wall clock is set. */
final class SteadyClock implements Clock {
  private final Instant origin = Instant.now().minusNanos(System.nanoTime());

  @Override
  public Instant now() {
    return origin.plusNanos(System.nanoTime());
  }

  @Override
  public void sleep(Duration duration) {
    LockSupport.parkNanos(duration.toNanos());
  }
}
