package dev.queueautoscale.application.plan;

import java.time.Instant;
import java.util.Optional;

/**
 * What a framework's store says of one worker process.
 *
 * @param readyAt when it had booted, by its host's clock
 */
public record WorkerStatus(
    String host, long pid, Optional<Instant> readyAt, boolean busy, Role role) {
  /** Its part in releasing delayed jobs. */
  public enum Role {
    UNKNOWN,
    /** It releases them for the whole pool, so it is stopped last. */
    SCHEDULER,
    /** Nobody does, and only a worker that is starting takes that on. */
    TO_BE_REPLACED
  }
}
