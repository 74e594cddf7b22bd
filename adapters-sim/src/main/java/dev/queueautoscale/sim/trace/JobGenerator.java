package dev.queueautoscale.sim.trace;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Random;

/** Makes jobs of counts: at random within their stretch of time, with lognormal durations. */
public final class JobGenerator {
  /** Gives durations a standard deviation equal to their mean. */
  private static final double SIGMA = Math.sqrt(Math.log(2));

  private final Trace.Builder trace;
  private final double meanSeconds;
  private final Random random;
  private double owed;

  public JobGenerator(Trace.Builder trace, Duration meanJobTime, long seed) {
    this.trace = trace;
    this.meanSeconds = Seconds.of(meanJobTime);
    this.random = new Random(seed);
  }

  /** Fractions of a job, and counts below zero, are carried over to the next call. */
  public void spread(double from, double seconds, double jobs) {
    owed += jobs;
    while (owed >= 1 - 1e-9) {
      owed--;
      add(from + random.nextDouble() * seconds);
    }
  }

  /** A Poisson stream of {@code rate} jobs a second. */
  public void poisson(double from, double seconds, double rate) {
    double at = from + random.nextExponential() / rate;
    while (at < from + seconds) {
      add(at);
      at += random.nextExponential() / rate;
    }
  }

  public void add(double arrival) {
    trace.add(arrival, meanSeconds * Math.exp(SIGMA * random.nextGaussian() - SIGMA * SIGMA / 2));
  }
}
