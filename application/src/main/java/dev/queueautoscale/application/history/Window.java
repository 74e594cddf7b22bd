package dev.queueautoscale.application.history;

import java.time.Duration;
import java.time.Instant;

/** From one moment up to another. */
public record Window(Instant from, Instant to) {
  public static Window last(Duration length, Instant now) {
    Duration ever = Duration.between(Instant.EPOCH, now);
    return new Window(length.compareTo(ever) < 0 ? now.minus(length) : Instant.EPOCH, now);
  }

  public Duration length() {
    return Duration.between(from, to);
  }
}
