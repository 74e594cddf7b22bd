package dev.queueautoscale.domain.observation;

import static java.util.Objects.requireNonNull;

import java.time.Duration;

/**
 * How long the oldest waiting job has been due.
 *
 * @param atLeast whether the job was there before the source began to watch, and so may be older
 * @param estimated whether it is inferred from counts, where the store tells no age
 */
public record Age(Duration duration, boolean atLeast, boolean estimated) {
  public Age {
    requireNonNull(duration);
  }

  public Age(Duration duration, boolean atLeast) {
    this(duration, atLeast, false);
  }

  public static Age of(Duration duration) {
    return new Age(duration, false);
  }

  public Age orOlder(Age other) {
    return new Age(
        duration.compareTo(other.duration) >= 0 ? duration : other.duration,
        atLeast || other.atLeast,
        estimated || other.estimated);
  }
}
