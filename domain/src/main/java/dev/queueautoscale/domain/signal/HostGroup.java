package dev.queueautoscale.domain.signal;

import java.util.List;

/**
 * The hosts of one kind, and what is asked of them.
 *
 * @param labels those that each of them has
 * @param workers those that run on them
 * @param placed those that they are meant to run
 * @param missing those that more such hosts would run
 * @param leastHosts what the ceilings per host make necessary, however large the hosts are
 */
public record HostGroup(
    List<String> labels,
    List<Integer> capacities,
    int workers,
    int placed,
    int missing,
    int leastHosts) {}
