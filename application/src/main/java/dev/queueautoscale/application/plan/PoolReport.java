package dev.queueautoscale.application.plan;

import dev.queueautoscale.domain.capacity.Resources;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * One host's workers of one workload.
 *
 * @param grant what the host is acting on
 * @param surge the replacements that it would like to start before it stops the workers they
 *     replace
 * @param crash present while starts keep failing
 * @param outOfMemory whether a start was refused for lack of memory, and still would be
 * @param boots the start-ups timed since the last report
 * @param usage the mean of its workers, children included
 */
public record PoolReport(
    int running,
    int draining,
    Grant grant,
    int surge,
    Optional<Crash> crash,
    Restart.State restart,
    boolean outOfMemory,
    List<Duration> boots,
    Optional<Resources> usage) {
  public static final PoolReport NONE =
      new PoolReport(
          0,
          0,
          Grant.NONE,
          0,
          Optional.empty(),
          Restart.State.DONE,
          false,
          List.of(),
          Optional.empty());

  public int live() {
    return running + draining;
  }
}
