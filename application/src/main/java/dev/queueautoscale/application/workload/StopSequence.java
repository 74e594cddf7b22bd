package dev.queueautoscale.application.workload;

/** How a worker is asked to finish its job and exit. */
public enum StopSequence {
  /** One SIGTERM to its main process. */
  TERM,
  /** Sidekiq aborts jobs soon after SIGTERM, so that follows only once SIGTSTP has left it idle. */
  QUIET_THEN_TERM
}
