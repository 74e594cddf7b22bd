package dev.queueautoscale.domain.share;

/** Places for workers, which are taken until none is left. Not every place suits every workload. */
public interface Room {
  /** Takes up to so many places for a workload, and returns how many it got. */
  int take(String workload, int workers);

  /** A separate room, of about this share of what is left. */
  Room part(double share);
}
