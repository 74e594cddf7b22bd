package dev.queueautoscale.domain.observation;

/**
 * The workers of one workload.
 *
 * @param running started and not told to stop, booting ones included
 * @param draining told to stop and still alive
 * @param pending planned but not running: yet to be started, or exited and yet to be replaced
 */
public record WorkerCounts(int running, int draining, int pending) {
  public static final WorkerCounts NONE = new WorkerCounts(0, 0, 0);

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
