package dev.queueautoscale.application.plan;

import java.util.Map;
import java.util.Optional;

/** A recommendation for each manager, by id. */
public record Plan(Map<String, Recommendation> recommendations) {
  public Optional<Recommendation> of(String managerId) {
    return Optional.ofNullable(recommendations.get(managerId));
  }
}
