package dev.queueautoscale.application.summary;

import java.time.Instant;

/** One change of a workload's target. */
public record ScalingChange(Instant at, String name, int from, int to, String reason) {}
