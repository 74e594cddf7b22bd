package dev.queueautoscale.domain.settings;

import static java.time.Duration.ofHours;

import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;

/**
 * The size of a pool and the habits of its workers.
 *
 * @param max a ceiling on live workers, draining ones included
 * @param concurrency jobs that one worker runs at once
 * @param sleep how long an idle worker sleeps between polls; zero if it blocks on the queue
 * @param shutdownTimeout how long a stopping worker is waited for before it is killed
 * @param exclusive whether exactly one worker must run
 */
public record WorkerSettings(
    int min,
    int max,
    int concurrency,
    Duration sleep,
    Duration shutdownTimeout,
    boolean exclusive) {
  public static final int MOST = 100_000;
  public static final Duration DEFAULT_SHUTDOWN_TIMEOUT = ofHours(1);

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
        .positive(shutdownTimeout, "shutdown_timeout_seconds")
        .enforce();
  }

  /** The workers that give this many job slots. */
  public int workersFor(double slots) {
    // Without the allowance, 0.1 × 30 = 3.0000000000000004 would start a fourth worker.
    return (int) Math.max(0, Math.ceil(slots / concurrency - 1e-9));
  }
}
