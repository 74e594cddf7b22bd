package dev.queueautoscale.domain.settings;

import static java.time.Duration.ofHours;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;

/**
 * The size of a pool and the habits of its workers.
 *
 * @param max a ceiling on live workers, draining ones included
 * @param concurrency jobs that one worker runs at once
 * @param sleep how long an idle worker sleeps between polls; zero if it blocks on the queue
 * @param linger how long the last worker is kept after the last sign of a job
 * @param shutdownTimeout how long a stopping worker is waited for before it is killed
 * @param exclusive whether exactly one worker must run
 */
public record WorkerSettings(
    int min,
    int max,
    int concurrency,
    Duration sleep,
    Duration linger,
    Duration shutdownTimeout,
    Recycling recycling,
    boolean exclusive) {
  public static final int MOST = 100_000;

  /** No workers, with the default habits. */
  public static final WorkerSettings DEFAULT =
      new WorkerSettings(0, 0, 1, Duration.ZERO, ofSeconds(10), ofHours(1), Recycling.NEVER, false);

  public WorkerSettings {
    String exactlyOne =
        "must be 1 under the exclusive profile; remove it, or choose another profile";
    new Rules()
        .between(min, 0, MOST, "min")
        .between(max, 0, MOST, "max")
        .require(
            exclusive || min <= max || max < 0,
            "max",
            "(" + max + ") must be at least min (" + min + "); set both")
        .require(!exclusive || min == 1, "min", exactlyOne)
        .require(!exclusive || max == 1, "max", exactlyOne)
        .between(concurrency, 1, MOST, "concurrency")
        .notNegative(sleep, "sleep_seconds")
        .notNegative(linger, "linger_seconds")
        .positive(shutdownTimeout, "shutdown_timeout_seconds")
        .enforce();
  }

  public WorkerSettings withBounds(int least, int most) {
    return new WorkerSettings(
        least, most, concurrency, sleep, linger, shutdownTimeout, recycling, exclusive);
  }

  public WorkerSettings withHabits(int jobsAtOnce, Duration idleSleep) {
    return new WorkerSettings(
        min, max, jobsAtOnce, idleSleep, linger, shutdownTimeout, recycling, exclusive);
  }

  /** The workers that give this many job slots. */
  public int workersFor(double slots) {
    // Without the allowance, 0.1 × 30 = 3.0000000000000004 would start a fourth worker.
    return (int) Math.max(0, Math.ceil(slots / concurrency - 1e-9));
  }

  public int clamp(int workers) {
    return Math.max(min, Math.min(max, workers));
  }
}
