package dev.queueautoscale.application.host;

import dev.queueautoscale.application.fleet.Fleet.Room;
import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Works out this host's capacity from its load and from what its workers have been seen to use. */
public final class CapacityMeter {
  /** One busy second, such as a boot, should not look like a full host. */
  private static final double CPU_MEMORY_SECONDS = 3;

  /** A worker under this many cores only waits for something else. */
  private static final double LIGHT_CORES = 0.05;

  /** The share of the usable CPU that such workers may take together, whoever else uses it. */
  private static final double LIGHT_SHARE = 0.25;

  /** The room for workers, and the memory that this tick's starts may spend. */
  public record Measure(Room room, MemoryBudget memory) {}

  private final HostProbe probe;

  private final WorkerCosts costs = new WorkerCosts();
  private @Nullable Instant lastAt;
  private double busyCores;
  private int lastCapacity;
  private int earned;

  public CapacityMeter(HostProbe probe) {
    this.probe = probe;
  }

  /** The host is {@code planned} to run so many workers. */
  public Measure measure(HostLimits limits, List<WorkerUsage> workers, int planned, Instant now) {
    // On a busy host, a worker that exits or makes way must not take its place with it.
    earned = Math.min(planned, Math.max(earned, workers.size()));
    Optional<HostLoad> read = probe.read();
    if (read.isEmpty()) {
      HostCapacity held = HostCapacity.unmeasured(limits, Math.max(workers.size(), lastCapacity));
      return new Measure(
          new Room(held, read, 0), new MemoryBudget(costs, workers, Double.POSITIVE_INFINITY));
    }
    double elapsed = lastAt == null ? Double.POSITIVE_INFINITY : Seconds.between(lastAt, now);
    lastAt = now;
    Resources total = read.get().total();
    busyCores +=
        (read.get().used().cores() - busyCores) * (1 - Math.exp(-elapsed / CPU_MEMORY_SECONDS));
    Resources used = new Resources(busyCores, read.get().used().memoryMb());
    costs.learn(workers, elapsed, now);

    // Booting workers have yet to take what they will, and a burst of starts must not spend it
    // twice.
    Resources promised = used;
    for (WorkerUsage worker : workers) {
      if (!worker.settled()) {
        promised = promised.plus(costs.of(worker.workload()).beyond(worker.taken()));
      }
    }
    Set<String> light = light(workers, limits.usableCores(total.cores()));
    // The leader plans past a busy CPU for light workers, and they must be let in.
    HostCapacity capacity =
        HostCapacity.of(
                limits, new HostLoad(total, promised), workers.size(), costs.typical(workers))
            .keeping(light.isEmpty() ? earned : planned)
            .sparing(light);
    lastCapacity = capacity.workers();
    HostLoad load = new HostLoad(total, used);
    double freeMb = total.memoryMb() * limits.maxMemoryPercent() / 100 - used.memoryMb();
    return new Measure(
        new Room(capacity, Optional.of(load), limits.usableCores(total.cores())),
        new MemoryBudget(costs, workers, freeMb));
  }

  /** Workers that fight over a CPU get little of it each, so their sum must be small as well. */
  private Set<String> light(List<WorkerUsage> workers, double usableCores) {
    Set<String> light = new HashSet<>();
    double cores = 0;
    for (WorkerUsage worker : workers) {
      if (costs
          .measured(worker.workload())
          .filter(cost -> cost.cores() < LIGHT_CORES)
          .isPresent()) {
        light.add(worker.workload());
        cores += worker.settled() ? worker.taken().cores() : 0;
      }
    }
    return cores < LIGHT_SHARE * usableCores ? light : Set.of();
  }
}
