package dev.queueautoscale.domain.placement;

import java.util.Set;

/**
 * A ceiling on the workers of several workloads together, over all hosts.
 *
 * @param key the config's key that sets it
 */
public record Cap(String key, int workers, Set<String> workloads) {}
