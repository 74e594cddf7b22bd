package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.workload.Repertoire;
import java.util.Optional;

/**
 * What a manager can run.
 *
 * @param repertoire left out while it is known to equal the leader's, since it can be long
 */
public record Abilities(String digest, Optional<Repertoire> repertoire) {}
