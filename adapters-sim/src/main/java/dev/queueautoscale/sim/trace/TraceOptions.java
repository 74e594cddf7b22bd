package dev.queueautoscale.sim.trace;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.formats.text.BadInputException;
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
  private static final double USUAL_RATE = 5;

  public Trace generate(GeneratedLoad load) {
    try {
      return load.trace(
          rate.orElse(USUAL_RATE), length.orElse(load.usualLength()), jobTimeOrUsual(), seed);
    } catch (TraceException e) {
      throw new BadInputException(String.valueOf(e.getMessage()));
    }
  }

  /** What to multiply counts by, so that they come to the wanted rate. */
  double scale(double jobs, double seconds) {
    return rate.isPresent() && jobs > 0 ? rate.getAsDouble() * seconds / jobs : 1;
  }

  Duration jobTimeOrUsual() {
    return jobTime.orElse(USUAL_JOB_TIME);
  }

  boolean covers(double second) {
    return second >= from
        && second - from < length.map(Seconds::of).orElse(Double.POSITIVE_INFINITY);
  }
}
