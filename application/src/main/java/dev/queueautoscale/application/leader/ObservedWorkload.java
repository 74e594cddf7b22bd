package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.remote.FleetView;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import java.util.List;
import java.util.Optional;

/**
 * What one tick saw of a workload.
 *
 * @param members the reading of each of its queues, if it is a group that was read
 * @param before the workers that it was meant to have until now
 * @param sourceError absent while its queues can be read, and also while a read is only slow
 * @param fleet present if others run its workers
 */
record ObservedWorkload(
    Workload workload,
    Observation observation,
    List<QueueReading> members,
    List<WorkerStatus> workerStatuses,
    int before,
    Optional<String> sourceError,
    List<String> notices,
    Optional<FleetView> fleet) {}
