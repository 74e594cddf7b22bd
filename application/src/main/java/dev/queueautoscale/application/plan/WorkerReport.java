package dev.queueautoscale.application.plan;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One live worker, as its host sees it.
 *
 * @param identity tells it from any other process that has had, or will have, its pid
 * @param since when it was first seen in this state
 * @param jobSince when its oldest job began, where that can be seen
 * @param innerPids those by which its store knows it, where it runs behind a wrapper
 */
public record WorkerReport(
    String workload,
    long pid,
    String identity,
    int slot,
    Instant startedAt,
    State state,
    Instant since,
    Optional<Instant> jobSince,
    Optional<Long> memoryMb,
    List<Long> innerPids) {
  /** What it is doing. */
  public enum State {
    BOOTING,
    IDLE,
    BUSY,
    DRAINING,
    UNKNOWN
  }
}
