package dev.queueautoscale.sim.world;

/** A simulated worker. Times are in seconds from the trace's start. */
public final class SimWorker {
  final long id;
  final double startedAt;
  double busyUntil;
  double stoppedAt = Double.POSITIVE_INFINITY;

  SimWorker(long id, double startedAt) {
    this.id = id;
    this.startedAt = startedAt;
  }

  public long id() {
    return id;
  }

  public boolean stopping() {
    return stoppedAt < Double.POSITIVE_INFINITY;
  }

  /** A worker that is asked to stop finishes its jobs. */
  public double goneAt() {
    return Math.max(stoppedAt, busyUntil);
  }
}
