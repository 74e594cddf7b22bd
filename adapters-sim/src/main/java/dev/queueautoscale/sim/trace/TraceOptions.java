package dev.queueautoscale.sim.trace;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * How to turn an input into jobs.
 *
 * @param from seconds to skip at the start
 * @param rate the mean jobs a second to scale counts to
 * @param jobTime the mean, for inputs that have no durations
 */
public record TraceOptions(
    double from,
    Optional<Duration> length,
    OptionalDouble rate,
    Optional<Duration> jobTime,
    long seed) {
  private static final Duration USUAL_JOB_TIME = ofSeconds(2);

  public Duration jobTimeOrUsual() {
    return jobTime.orElse(USUAL_JOB_TIME);
  }

  boolean covers(double second) {
    return second >= from
        && second - from < length.map(Seconds::of).orElse(Double.POSITIVE_INFINITY);
  }
}
