package dev.queueautoscale.application.time;

import java.time.Duration;
import java.time.Instant;

/** The passing of time. It is close to Unix time, but never steps when the wall clock is set. */
public interface Clock {
  Instant now();

  void sleep(Duration duration);
}
