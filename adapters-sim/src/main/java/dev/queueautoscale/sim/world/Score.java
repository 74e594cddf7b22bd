package dev.queueautoscale.sim.world;

/**
 * How a run went.
 *
 * @param latePercent jobs picked up after their SLA, or never
 * @param cost slot-seconds paid for, booting and draining included, over seconds of work; 1 is the
 *     limit
 */
public record Score(
    double latePercent,
    double cost,
    double startsPerHour,
    double meanWaitSeconds,
    double workerHours,
    int peakWorkers) {}
