package dev.queueautoscale.application.plan;

/** How far a pool has come with the latest {@code restart}. */
public enum RestartState {
  DONE,
  ROLLING,
  /** A new worker crashed, so the old ones that are left stay. */
  HALTED
}
