package dev.queueautoscale.domain.sizing;

import dev.queueautoscale.domain.decision.SlaState;
import java.time.Duration;
import java.util.Optional;

/**
 * What a workload can expect of the workers that it was granted.
 *
 * @param predictedWait the longest wait in store for any job now waiting
 * @param before the state at the previous reading
 */
public record Outlook(
    Optional<Duration> oldestAge, Duration predictedWait, SlaState before, SlaState state) {}
