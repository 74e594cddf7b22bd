package dev.queueautoscale.web.history;

import static java.time.Duration.ofDays;
import static java.time.Duration.ofHours;
import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.time.Instant;

/** How far back a chart looks, and in what steps. */
public enum ChartRange {
  MINUTES(ofMinutes(5), ofSeconds(2)),
  HOUR(ofHours(1), ofSeconds(10)),
  DAY(ofDays(1), ofMinutes(5));

  private final Duration length;
  private final Duration step;

  ChartRange(Duration length, Duration step) {
    this.length = length;
    this.step = step;
  }

  Duration step() {
    return step;
  }

  int buckets() {
    return (int) length.dividedBy(step);
  }

  long bucketOf(Instant at) {
    return Math.floorDiv(at.getEpochSecond(), step.toSeconds());
  }
}
