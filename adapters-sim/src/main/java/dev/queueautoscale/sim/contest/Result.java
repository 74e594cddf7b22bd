package dev.queueautoscale.sim.contest;

import dev.queueautoscale.sim.world.Score;
import dev.queueautoscale.sim.world.Timeline;
import java.time.Duration;
import java.util.List;

/** How one entrant did under one SLA, and whether that kept the SLA's percentile. */
public record Result(
    Entrant entrant, Duration sla, Score score, boolean meetsSla, List<Timeline.Point> timeline) {}
