package dev.queueautoscale.domain.placement;

import dev.queueautoscale.domain.capacity.HostCapacity;
import java.util.Map;

/**
 * A host that takes workers.
 *
 * @param workers what it is meant to run now, for every workload that it is able to run
 */
public record Host(String id, HostCapacity capacity, Map<String, Integer> workers) {}
