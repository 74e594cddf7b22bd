package dev.queueautoscale.domain.placement;

import dev.queueautoscale.domain.capacity.HostCapacity;
import java.util.Map;
import java.util.Set;

/**
 * A host that takes workers.
 *
 * @param workers what it is meant to run now; workloads with none are left out
 * @param able the workloads that it may be given more of
 * @param counted the workers that it had when it worked out its capacity
 */
public record Host(
    String id,
    HostCapacity capacity,
    Map<String, Integer> workers,
    Set<String> able,
    Map<String, Integer> counted) {
  /** One that runs what it is meant to. */
  public Host(String id, HostCapacity capacity, Map<String, Integer> workers, Set<String> able) {
    this(id, capacity, workers, able, workers);
  }
}
