package dev.queueautoscale.web.history;

import dev.queueautoscale.application.summary.ScalingChange;
import dev.queueautoscale.application.summary.WorkloadSummary;
import java.util.List;

/**
 * One workload as it was last seen, and its past.
 *
 * @param decisions the latest changes of target, newest first
 */
public record WorkloadHistory(
    WorkloadSummary workload, Curves curves, List<ScalingChange> decisions, Savings savings) {}
