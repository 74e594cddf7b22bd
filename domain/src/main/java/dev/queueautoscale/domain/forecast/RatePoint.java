package dev.queueautoscale.domain.forecast;

/**
 * The arrival rate at one moment.
 *
 * @param timestamp Unix seconds
 * @param rate jobs per second
 */
public record RatePoint(double timestamp, double rate) {}
