package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.workload.RunnableWorkloads;
import java.util.Optional;

/**
 * What a manager can run.
 *
 * @param runnable left out while it is known to equal the leader's, since it can be long
 */
public record Capabilities(String digest, Optional<RunnableWorkloads> runnable) {}
