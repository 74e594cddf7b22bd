package dev.queueautoscale.sim.world;

/** How the running jobs get in each other's way. */
public interface Contention {
  Contention NONE = (second, running) -> 1;

  /** How many times slower every job runs while so many do. */
  double slowdown(double second, int running);
}
