package dev.queueautoscale.drivers.api;

/**
 * A queue that seems to be in a store.
 *
 * @param anyList whether it is just a list, which may hold anything
 */
public record FoundQueue(String driver, String prefix, String queue, boolean anyList) {}
