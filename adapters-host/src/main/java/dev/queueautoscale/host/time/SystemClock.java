package dev.queueautoscale.host.time;

import dev.queueautoscale.application.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.locks.LockSupport;

/** The wall clock as it stood at the start, carried forward by the monotonic one. */
public final class SystemClock implements Clock {
  private final Instant start = Instant.now();
  private final long startNanos = System.nanoTime();

  /** Whole milliseconds, so that a recording holds exactly the times that were used. */
  @Override
  public Instant now() {
    return start.plusNanos(System.nanoTime() - startNanos).truncatedTo(ChronoUnit.MILLIS);
  }

  @Override
  public void sleep(Duration duration) {
    LockSupport.parkNanos(duration.toNanos());
  }
}
