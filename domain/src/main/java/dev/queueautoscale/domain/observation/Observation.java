package dev.queueautoscale.domain.observation;

import java.time.Instant;
import java.util.Optional;

/**
 * One workload at one moment: the only input of sizing, live or replayed.
 *
 * @param reading absent when the source was blind
 */
public record Observation(
    Instant at,
    String workload,
    WorkerCounts workers,
    Optional<QueueReading> reading,
    Samples samples) {}
