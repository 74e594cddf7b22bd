package dev.queueautoscale.domain.prewarm;

import java.time.Instant;

/**
 * The jobs that came in the seconds up to {@code at}.
 *
 * @param certain false if the count is a guess, because a pool with idle workers hid them
 * @param queued whether a job was waiting for a busy pool
 */
public record Arrivals(Instant at, double seconds, double jobs, boolean certain, boolean queued) {}
