package dev.queueautoscale.application.summary;

import dev.queueautoscale.domain.count.LastMinute;
import dev.queueautoscale.domain.count.RunningTotal;
import java.util.Optional;

/**
 * One queue of a group, whose sums would hide that it starves.
 *
 * @param oldestJobAge in seconds
 */
public record MemberSummary(
    String queue,
    Optional<Long> pending,
    Optional<Double> oldestJobAge,
    boolean ageIsLowerBound,
    Optional<Long> overdueJobs,
    Optional<LastMinute> lastMinute,
    RunningTotal counts) {}
