package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.summary.Departure;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The live managers and those lately gone, each sorted by id, and the standing plan, read in one
 * step.
 */
public record Roster(List<Member> members, List<Departure> departures, Optional<Plan> plan) {
  /** By manager; none if no plan stands. */
  public Map<String, Recommendation> recommendations() {
    return plan.map(Plan::recommendations).orElse(Map.of());
  }
}
