package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import java.util.Map;
import java.util.Optional;

/**
 * What the leader writes in one tick.
 *
 * @param sequence rises within a term, so that a delayed write can't undo a later one
 * @param plan absent while the leader has no grounds for one
 * @param checkpoints the checkpoints that are due to be saved, by workload
 */
public record Publication(
    long sequence,
    Optional<Plan> plan,
    ClusterSummary summary,
    Map<String, Checkpoint> checkpoints) {}
