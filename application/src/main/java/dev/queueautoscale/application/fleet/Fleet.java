package dev.queueautoscale.application.fleet;

import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.domain.capacity.HostCapacity;
import dev.queueautoscale.domain.capacity.HostLoad;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/**
 * The workers that a manager scales: what runs, how much room there is, and a way to make it more
 * or fewer. The loop's thread calls it, so no method may block for long.
 */
public interface Fleet {

  /** How many workers a fleet can hold, and the load behind that figure if it could be read. */
  record Room(HostCapacity capacity, Optional<HostLoad> load, double usableCores) {}

  /** Catches up with what the workers have done. The first call takes over those it finds. */
  void tend(Instant now);

  /** What runs, as of the last call to {@link #tend} or {@link #resize}. */
  FleetReport report();

  /** As of the last call to {@link #tend}. */
  Room room();

  /**
   * Moves each pool towards its grant. A pool that the recommendation doesn't name keeps its last
   * grant, and with no recommendation all do.
   *
   * @param leases until when each exclusive workload may have a worker; one with none may not
   */
  void resize(Optional<Recommendation> recommendation, Map<String, Instant> leases, Instant now);

  /** From now on, workers that are asked to stop are not waited for without end. */
  default void shutDown(Instant now) {}

  /**
   * Kills the worker of that {@linkplain WorkerReport#identity identity}, if it is one of this
   * fleet's.
   */
  default void kill(String worker, Instant now) {}
}
