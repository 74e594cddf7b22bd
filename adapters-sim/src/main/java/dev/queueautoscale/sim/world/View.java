package dev.queueautoscale.sim.world;

/** What a strategy gets to see of the simulated queue. */
public enum View {
  /** What {@code redis-list} shows: backlog, ages since first seen, and departures of seen jobs. */
  LIST,
  /** Only the backlog and the exact age of its oldest job. */
  OUTSIDE,
  /** Those, with jobs in flight and jobs completed. */
  COUNTERS
}
