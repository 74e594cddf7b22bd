package dev.queueautoscale.application.manager;

/** What the operator wants of a running manager. */
public enum Intent {
  RUN,
  /** Stop the workers, wait for them, and exit. */
  DRAIN,
  /** Exit now, and leave the workers to a successor. */
  HAND_OVER
}
