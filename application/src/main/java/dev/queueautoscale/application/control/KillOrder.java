package dev.queueautoscale.application.control;

import java.time.Instant;

/**
 * An operator's order to kill one worker.
 *
 * @param worker its identity, which no later process with its pid has
 * @param until by the control store's clock
 */
public record KillOrder(String managerId, String worker, Instant until) {}
