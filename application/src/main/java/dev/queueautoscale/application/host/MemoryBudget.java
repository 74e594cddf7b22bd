package dev.queueautoscale.application.host;

import dev.queueautoscale.domain.capacity.Resources;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The memory that one tick's starts may spend. The host's capacity goes by the mean worker; this
 * goes by each workload's own, and expects the worst of one that has yet to be measured.
 */
public final class MemoryBudget {
  private static final double UNMEASURED_MB = 1024;

  private final WorkerCosts costs;
  private final Set<String> booting = new HashSet<>();
  private boolean empty;
  private double freeMb;
  private double reservedMb;

  MemoryBudget(WorkerCosts costs, List<WorkerUsage> workers, double freeMb) {
    this.costs = costs;
    this.freeMb = freeMb;
    this.empty = workers.isEmpty();
    workers.stream()
        .filter(worker -> !worker.settled())
        .forEach(worker -> reserve(worker.workload(), worker.taken().memoryMb()));
  }

  public boolean fits(String workload) {
    // The first of its kind is how the cost gets known, so it is let in on the usual guess.
    boolean first = costs.measured(workload).isEmpty() && !booting.contains(workload);
    return empty
        || (first
            ? WorkerCosts.GUESS.memoryMb() <= freeMb
            : worstMb(workload) <= freeMb - reservedMb);
  }

  /** Counts a new worker's memory as spent. */
  public void spend(String workload) {
    empty = false;
    reserve(workload, 0);
  }

  private void reserve(String workload, double usedMb) {
    double expected = Math.max(0, costs.of(workload).memoryMb() - usedMb);
    freeMb -= expected;
    double worst = Math.max(worstMb(workload), costs.measured(workload).isEmpty() ? 2 * usedMb : 0);
    reservedMb += Math.max(0, worst - usedMb - expected);
    booting.add(workload);
  }

  private double worstMb(String workload) {
    return costs.measured(workload).map(Resources::memoryMb).orElse(UNMEASURED_MB);
  }
}
