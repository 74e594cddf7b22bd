package dev.queueautoscale.application.plan;

import java.util.Set;

/**
 * The latest order to replace every worker.
 *
 * @param id empty if there has been none
 * @param halted the workloads of which a new worker has failed, on any host
 */
public record Restart(String id, Set<String> halted) {
  public static final Restart NONE = new Restart("", Set.of());

  /** How far a pool has come with the latest {@code restart}. */
  public enum State {
    DONE,
    ROLLING,
    /** A new worker crashed, so the old ones that are left stay. */
    HALTED
  }
}
