package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.workload.RunnableWorkloads;
import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.capacity.HostLoad;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A manager's report on its host.
 *
 * @param sequence rises with each heartbeat, since a write that timed out may still arrive later
 * @param leaving whether it is draining to shut down, and so takes no share
 * @param candidate whether it is willing to lead
 * @param exclusive the exclusive workloads whose lease it wants; it gives up any others
 * @param pools only those that have workers, a grant or trouble
 * @param restart the id of the latest restart that it has heard of
 */
public record Heartbeat(
    ManagerInfo manager,
    long sequence,
    boolean leaving,
    boolean candidate,
    HostCapacity capacity,
    Optional<HostLoad> load,
    double usableCores,
    Map<String, PoolReport> pools,
    int totalCeiling,
    Set<String> exclusive,
    Capabilities capabilities,
    String restart) {

  /**
   * What a manager can run.
   *
   * @param runnable left out while it is known to equal the leader's, since it can be long
   */
  public record Capabilities(String digest, Optional<RunnableWorkloads> runnable) {}

  public PoolReport pool(String workload) {
    return pools.getOrDefault(workload, PoolReport.NONE);
  }

  public int live() {
    return pools.values().stream().mapToInt(PoolReport::live).sum();
  }

  public int running() {
    return pools.values().stream().mapToInt(PoolReport::running).sum();
  }

  /** The workloads that have come so far with the latest restart, sorted. */
  public List<String> poolsIn(Restart.State state) {
    return pools.keySet().stream().filter(name -> pool(name).restart() == state).sorted().toList();
  }
}
