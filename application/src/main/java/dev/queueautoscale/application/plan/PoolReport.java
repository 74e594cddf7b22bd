package dev.queueautoscale.application.plan;

import dev.queueautoscale.domain.capacity.Resources;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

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
 * @param workers each live one; none where the fleet, or its release, can't tell them apart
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
    Optional<Resources> usage,
    List<WorkerReport> workers,
    List<Trouble> troubles) {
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
          Optional.empty(),
          List.of(),
          List.of());

  public int live() {
    return running + draining;
  }

  public int count(WorkerReport.State state) {
    return (int) workers.stream().filter(worker -> worker.state() == state).count();
  }

  /** By workload, and oldest first. */
  public static List<WorkerReport> workersOf(Map<String, PoolReport> pools) {
    return new TreeMap<>(pools).values().stream().flatMap(pool -> pool.workers().stream()).toList();
  }
}
