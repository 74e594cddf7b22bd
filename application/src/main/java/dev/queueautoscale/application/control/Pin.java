package dev.queueautoscale.application.control;

import java.time.Instant;

/**
 * An operator's number of workers for one workload.
 *
 * @param atMost whether it is only a ceiling
 * @param until by the control store's clock
 */
public record Pin(int workers, boolean atMost, Instant until) {}
