package dev.queueautoscale.web.history;

import java.time.Instant;

/**
 * A manager that is no longer in the summary.
 *
 * @param lost whether it fell silent, rather than said that it was leaving
 */
public record Departure(String managerId, String host, Instant lastSeenAt, boolean lost) {}
