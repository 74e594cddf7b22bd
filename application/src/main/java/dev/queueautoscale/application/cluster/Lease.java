package dev.queueautoscale.application.cluster;

/**
 * The right to lead, for one term.
 *
 * @param token random, so that not even an emptied store can repeat it
 */
public record Lease(String token) {}
