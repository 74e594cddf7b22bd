package dev.queueautoscale.sim.comparison;

import dev.queueautoscale.formats.text.Names;
import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.Timeline;
import java.time.Duration;
import java.util.List;

/** How one rule did under one SLA, and whether that kept the SLA's percentile. */
public record RunResult(
    ScalingRule rule,
    Duration sla,
    Score score,
    boolean meetsSla,
    List<Timeline.Stretch> timeline) {
  String label() {
    return switch (rule) {
      case DEADLINE, HYBRID -> Names.of(rule);
      case HORIZON_RULE -> "Horizon rule";
      case HPA_RULE -> "HPA rule";
      case FIXED_POOL -> "fixed pool of " + score.peakWorkers();
    };
  }
}
