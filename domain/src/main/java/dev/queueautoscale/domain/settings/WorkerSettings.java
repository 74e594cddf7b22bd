package dev.queueautoscale.domain.settings;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;

/**
 * The size of a pool and how its workers work.
 *
 * @param max a ceiling on live workers, draining ones included
 * @param concurrency jobs that one worker runs at once
 * @param sleep how long an idle worker sleeps between polls; zero if it blocks on the queue
 * @param linger how long the last worker is kept after the last sign of a job
 * @param findLimit whether to look for the pool size past which more workers finish no more jobs
 * @param exclusive whether exactly one worker must run
 */
public record WorkerSettings(
    int min,
    int max,
    int concurrency,
    Duration sleep,
    Duration linger,
    Timeouts timeouts,
    Recycling recycling,
    boolean findLimit,
    boolean exclusive) {
  public static final int MOST = 100_000;

  public static final Bounds MIN = Bounds.between("min", 0, MOST);
  public static final Bounds MAX = Bounds.between("max", 0, MOST);
  public static final Bounds CONCURRENCY = Bounds.between("concurrency", 1, MOST);
  public static final Bounds SLEEP = Bounds.atLeast("sleep_seconds", 0);
  public static final Bounds LINGER = Bounds.atLeast("linger_seconds", 0);

  /** No workers, and the defaults for all else. */
  public static final WorkerSettings DEFAULT =
      new WorkerSettings(
          0, 0, 1, Duration.ZERO, ofSeconds(10), Timeouts.NONE, Recycling.NEVER, true, false);

  public WorkerSettings {
    String exactlyOne =
        "must be 1 under the exclusive profile; remove it, or choose another profile";
    new Rules()
        .check(MIN, min)
        .check(MAX, max)
        .require(
            exclusive || min <= max || max < 0,
            MAX.key(),
            "(" + max + ") must be at least min (" + min + "); set both")
        .require(!exclusive || min == 1, MIN.key(), exactlyOne)
        .require(!exclusive || max == 1, MAX.key(), exactlyOne)
        .check(CONCURRENCY, concurrency)
        .check(SLEEP, sleep)
        .check(LINGER, linger)
        .enforce();
  }

  public WorkerSettings withBounds(int least, int most) {
    return new WorkerSettings(
        least, most, concurrency, sleep, linger, timeouts, recycling, findLimit, exclusive);
  }

  public WorkerSettings withConcurrencyAndSleep(int jobsAtOnce, Duration idleSleep) {
    return new WorkerSettings(
        min, max, jobsAtOnce, idleSleep, linger, timeouts, recycling, findLimit, exclusive);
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
