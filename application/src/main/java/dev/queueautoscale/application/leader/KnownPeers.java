package dev.queueautoscale.application.leader;

import java.time.Instant;
import java.util.Set;

/**
 * What a manager remembers of its cluster, which the store may have forgotten.
 *
 * @param connectedAt when it first reached the store, or did so again after a gap
 */
public record KnownPeers(Set<String> managerIds, Instant connectedAt) {}
