package dev.queueautoscale.sim.world;

/** A simulated worker. Times are in seconds from the trace's start. */
public final class SimWorker {
  final long id;
  final double startedAt;
  final double readyAt;
  int jobs;
  boolean stopping;

  SimWorker(long id, double startedAt, double readyAt) {
    this.id = id;
    this.startedAt = startedAt;
    this.readyAt = readyAt;
  }

  public long id() {
    return id;
  }

  /** A worker that is asked to stop finishes its jobs. */
  public boolean gone() {
    return stopping && jobs == 0;
  }
}
