package dev.queueautoscale.domain.placement;

import dev.queueautoscale.domain.capacity.HostCapacity;
import java.util.Map;
import java.util.Set;

/**
 * A host that takes workers.
 *
 * @param workers what it is meant to run now; workloads with none are left out
 * @param able the workloads that it may be given more of
 */
public record Host(
    String id, HostCapacity capacity, Map<String, Integer> workers, Set<String> able) {}
