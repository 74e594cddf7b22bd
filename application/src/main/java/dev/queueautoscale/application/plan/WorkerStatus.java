package dev.queueautoscale.application.plan;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Optional;

/**
 * What a framework's store says of one worker process.
 *
 * @param readyAt when it had booted, by its host's clock
 */
public record WorkerStatus(
    String host, long pid, Optional<Instant> readyAt, boolean busy, Role role) {
  /** One that a plugin gets wrong must fail in its source, and not in the plan of all workloads. */
  public WorkerStatus {
    requireNonNull(host);
    requireNonNull(readyAt);
    requireNonNull(role);
  }

  /** Its part in releasing delayed jobs. */
  public enum Role {
    UNKNOWN,
    /** It releases them for the whole pool, so it is stopped last. */
    SCHEDULER,
    /** Nobody does, and only a worker that is starting takes that on. */
    TO_BE_REPLACED
  }
}
