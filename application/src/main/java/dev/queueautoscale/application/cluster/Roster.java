package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.plan.Plan;
import java.util.List;
import java.util.Optional;

/** The live managers, sorted by id, and the standing plan, read in one step. */
public record Roster(List<Member> members, Optional<Plan> plan) {}
