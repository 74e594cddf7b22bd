package dev.queueautoscale.application.workload;

/** How a worker is asked to finish its job and exit. */
public enum StopSequence {
  /** One SIGTERM to its main process. */
  TERM,
  /**
   * The same, and one to whatever is left in its process group once it is gone. RQ's scheduler
   * would live on with the dead worker's connection, and swallow a job; its jobs have groups of
   * their own.
   */
  TERM_THEN_HELPERS,
  /** Sidekiq aborts jobs soon after SIGTERM, so that follows only once SIGTSTP has left it idle. */
  QUIET_THEN_TERM
}
