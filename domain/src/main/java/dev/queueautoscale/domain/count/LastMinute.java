package dev.queueautoscale.domain.count;

/**
 * The jobs of the last minute, as counted.
 *
 * @param done without those known to have failed
 */
public record LastMinute(Figure arrived, Figure done, Figure failed) {}
