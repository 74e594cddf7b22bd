package dev.queueautoscale.sim.trace;

import static java.time.Duration.ofHours;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.DoubleUnaryOperator;

/** Built-in shapes of load, as Poisson streams. */
public enum GeneratedLoad {
  /** A constant rate. */
  STEADY(ofHours(1)),
  /** Up from nothing for two thirds of the time, then down. */
  RAMP(ofHours(1)),
  /** Bursts of random size and length, with random silences. */
  BURSTS(ofHours(2)),
  /** Two busy minutes in every twenty. */
  CRON(ofHours(6)),
  /** A quiet night and a busy day. */
  DAILY(ofHours(24));

  /** A Monday at midnight UTC, for traces that have no dates of their own. */
  public static final Instant START = Instant.parse("2027-01-04T00:00:00Z");

  private final Duration usualLength;

  GeneratedLoad(Duration usualLength) {
    this.usualLength = usualLength;
  }

  public Duration usualLength() {
    return usualLength;
  }

  public Trace trace(double meanRate, Duration length, Duration meanJobTime, long seed) {
    double seconds = Seconds.of(length);
    DoubleUnaryOperator shape =
        switch (this) {
          case STEADY -> at -> 1;
          case RAMP -> at -> 2 * Math.min(1.5 * at / seconds, 3 - 3 * at / seconds);
          case BURSTS -> bursts(seconds, new Random(~seed));
          case CRON -> at -> at % 1200 < 120 ? 10 : 0;
          case DAILY -> at -> 1 - 0.9 * Math.cos(2 * Math.PI * at / 86_400);
        };
    return shaped(at -> meanRate * shape.applyAsDouble(at), length, meanJobTime, seed);
  }

  /** Any shape: {@code rate} gives the jobs a second at each second. */
  public static Trace shaped(
      DoubleUnaryOperator rate, Duration length, Duration meanJobTime, long seed) {
    Trace.Builder trace = new Trace.Builder();
    JobGenerator jobs = new JobGenerator(trace, meanJobTime, seed);
    for (int second = 0; second < length.toSeconds(); second++) {
      jobs.poisson(second, 1, Math.max(0, rate.applyAsDouble(second)));
    }
    return trace.build(START);
  }

  /** On for a quarter of the time, at four times the mean rate on average. */
  private static DoubleUnaryOperator bursts(double seconds, Random random) {
    NavigableMap<Double, Double> levels = new TreeMap<>();
    double at = 0;
    while (at <= seconds) {
      levels.put(at, random.nextDouble(1, 7));
      at += 10 + 30 * random.nextExponential();
      levels.put(at, 0.0);
      at += 120 * random.nextExponential();
    }
    return second -> requireNonNull(levels.floorEntry(second)).getValue();
  }
}
