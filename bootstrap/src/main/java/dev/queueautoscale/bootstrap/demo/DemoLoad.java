package dev.queueautoscale.bootstrap.demo;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.domain.time.Seconds;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import java.util.function.BooleanSupplier;

/** Pushes jobs at random: a trickle, a climb to a peak, a fall, and a trickle again. */
final class DemoLoad {
  private static final double TRICKLE = 1;
  private static final double PEAK = 16;
  private static final double MEAN_JOB_SECONDS = 0.5;
  private static final Duration STEP = ofMillis(10);

  private final DemoQueue jobs;
  private final Duration length;
  private final Clock clock;
  private final Instant start;

  DemoLoad(DemoQueue jobs, Duration length, Clock clock) {
    this.jobs = jobs;
    this.length = length;
    this.clock = clock;
    this.start = clock.now();
  }

  Duration elapsed() {
    return Duration.between(start, clock.now());
  }

  boolean endedBy(Instant moment) {
    return moment.isAfter(start.plus(length).plusSeconds(1));
  }

  /** Jobs per second, now. */
  double rate() {
    double progress = Seconds.of(elapsed()) / Seconds.of(length);
    return progress >= 1
        ? 0
        : TRICKLE + (PEAK - TRICKLE) * Math.exp(-Math.pow((progress - 0.4) / 0.18, 2));
  }

  void produce(BooleanSupplier interrupted) {
    Random random = new Random();
    try {
      while (rate() > 0 && !interrupted.getAsBoolean()) {
        if (random.nextDouble() < rate() * Seconds.of(STEP)) {
          jobs.push(Seconds.duration(MEAN_JOB_SECONDS * random.nextDouble(0.5, 1.5)));
        }
        clock.sleep(STEP);
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
  }
}
