package dev.queueautoscale.application.history;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;

/** How often summaries are recorded. Their counts are cumulative, so none is lost in between. */
final class Sampling {
  static final Duration LONGEST_PERIOD = ofSeconds(10);

  /** What was counted over a longer break can't be put down to any one time, and is left out. */
  static final Duration LONGEST_BREAK = ofMinutes(5);

  private static final int WORKLOADS_A_SECOND = 100;

  private Sampling() {}

  /** A large summary is costly to fetch and to store, so it is taken less often. */
  static long periodSeconds(int workloads) {
    return Math.min(LONGEST_PERIOD.toSeconds(), 1 + workloads / WORKLOADS_A_SECOND);
  }
}
