package dev.queueautoscale.application.testing;

import dev.queueautoscale.application.time.Clock;
import java.time.Duration;
import java.time.Instant;

/** Time that passes only when told to, or when somebody sleeps. */
public final class TestClock implements Clock {
  public static final Instant START = Instant.ofEpochSecond(1_800_000_000);
  private volatile Instant now = START;

  @Override
  public Instant now() {
    return now;
  }

  @Override
  public void sleep(Duration duration) {
    now = now.plus(duration);
  }

  public long seconds() {
    return Duration.between(START, now).toSeconds();
  }

  /** The same time as another host reads it. */
  public Clock skewed(Duration by) {
    return new Clock() {
      @Override
      public Instant now() {
        return now.plus(by);
      }

      @Override
      public void sleep(Duration duration) {
        TestClock.this.sleep(duration);
      }
    };
  }
}
