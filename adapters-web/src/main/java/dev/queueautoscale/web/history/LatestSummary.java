package dev.queueautoscale.web.history;

import dev.queueautoscale.application.summary.ClusterSummary;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/**
 * The last summary that was seen, with what the earlier ones add to it.
 *
 * @param age the time since it was first seen
 * @param staleBecause present if a newer one is overdue
 */
public record LatestSummary(
    ClusterSummary summary,
    Duration age,
    Optional<String> staleBecause,
    List<Departure> departures,
    Savings savings) {}
