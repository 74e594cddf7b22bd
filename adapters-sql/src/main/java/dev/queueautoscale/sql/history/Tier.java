package dev.queueautoscale.sql.history;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * A table of slices of one length, each the sum of the finer tier's. Times are Unix seconds.
 *
 * @param kept absent for those that last as long as the history does
 */
record Tier(long step, Optional<Duration> kept) {
  /** Finest first. Days only spare a report from adding up a month of hours. */
  static final List<Tier> ALL =
      List.of(
          detail(ofSeconds(2), ofMinutes(12)),
          detail(ofSeconds(10), ofHours(2)),
          detail(ofMinutes(1), ofHours(25)),
          detail(ofMinutes(10), ofDays(7)),
          new Tier(ofHours(1).toSeconds(), Optional.empty()),
          new Tier(ofDays(1).toSeconds(), Optional.empty()));

  private static Tier detail(Duration step, Duration kept) {
    return new Tier(step.toSeconds(), Optional.of(kept));
  }

  String table() {
    return "slices_" + step;
  }

  long floor(long second) {
    return Math.floorDiv(second, step) * step;
  }

  long ceiling(long second) {
    return floor(second + step - 1);
  }
}
