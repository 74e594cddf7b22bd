package dev.queueautoscale.application.source;

/** What the messages are that a broker has handed out, and that have yet to be acknowledged. */
public enum Unacknowledged {
  /** The running jobs: workers fetch one at a time, and acknowledge it at its end. */
  RUNNING,
  /** The running jobs, and any that workers have fetched ahead. */
  RUNNING_OR_PREFETCHED,
  /**
   * Jobs that a worker holds for later, perhaps for hours. They look due as soon as it returns
   * them, so one worker is kept.
   */
  HELD
}
