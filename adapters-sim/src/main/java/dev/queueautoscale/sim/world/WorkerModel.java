package dev.queueautoscale.sim.world;

import java.time.Duration;

/**
 * How simulated workers behave.
 *
 * @param boot how long they really take to start, whatever a strategy is told
 * @param sleep between an idle worker's polls; zero if it blocks on the queue
 */
public record WorkerModel(Duration boot, Duration sleep, int concurrency) {}
