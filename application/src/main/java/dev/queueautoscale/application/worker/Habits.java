package dev.queueautoscale.application.worker;

import java.time.Duration;

/** What a workload's workers have shown themselves to be like. It outlasts their pool. */
final class Habits {
  /** Whether they finish their job on the stop signal, where only trying tells. */
  enum Handler {
    UNKNOWN,
    PRESENT,
    MISSING
  }

  Handler handler = Handler.UNKNOWN;

  /** Whether one has said that it is ready, so that the silence of another means something. */
  boolean sayWhenReady;

  boolean markJobsInOutput;

  /** Whether one has done its jobs and exited within seconds, as with a process for each job. */
  boolean endQuickly;

  /**
   * Whether the queue has shown a job in flight, as it doesn't for workers that acknowledge first.
   */
  boolean countedInFlight;

  /** Of those that were seen from start to end. */
  Duration longestJob = Duration.ZERO;
}
