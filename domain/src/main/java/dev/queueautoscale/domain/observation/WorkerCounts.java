package dev.queueautoscale.domain.observation;

import java.util.OptionalInt;

/**
 * The workers of one workload.
 *
 * @param running started and not told to stop, booting ones included
 * @param draining told to stop and still alive
 * @param pending planned but not running: yet to be started, or exited and yet to be replaced
 * @param booting how many of {@code running} are not ready yet
 * @param busy how many of {@code running} are known to have a job; others may have one too
 */
public record WorkerCounts(
    int running, int draining, int pending, OptionalInt booting, OptionalInt busy) {
  public static final WorkerCounts NONE = new WorkerCounts(0, 0, 0);

  /** Workers whose states are unknown. */
  public WorkerCounts(int running, int draining, int pending) {
    this(running, draining, pending, OptionalInt.empty(), OptionalInt.empty());
  }

  public static WorkerCounts of(int running) {
    return new WorkerCounts(running, 0, 0);
  }

  /** The size that the pool is meant to have: an exit is not a decision to shrink. */
  public int intended() {
    return running + pending;
  }

  public int live() {
    return running + draining;
  }
}
