package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.plan.Plan;
import java.util.List;
import java.util.Optional;

/**
 * The final decisions, and the plan that carries them out.
 *
 * @param plan absent while too many hosts have yet to report, which makes every host hold
 * @param takingTurns whether even the minimums don't fit in the {@code capacity}
 */
record Allocation(
    List<AssessedDecision> decisions, Optional<Plan> plan, boolean takingTurns, int capacity) {}
