package dev.queueautoscale.application.summary;

import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.plan.Crash;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.signal.ScaleSignal;
import java.util.List;
import java.util.Optional;

/**
 * One workload in the summary. What its source does not show is absent, never zero.
 *
 * @param demand the workers wanted, before capacity caps them
 * @param pending the backlog
 * @param oldestJobAge in seconds
 * @param crashingOn the managers on which its workers keep failing
 * @param paused by an operator
 */
public record WorkloadSummary(
    Workload.Kind type,
    String connection,
    String name,
    String driver,
    boolean discovered,
    int currentWorkers,
    int drainingWorkers,
    int demand,
    int targetWorkers,
    int workerMin,
    int workerMax,
    double slaTargetSeconds,
    SlaState slaState,
    Optional<Long> pending,
    Optional<Long> inFlight,
    Optional<Double> oldestJobAge,
    Optional<Double> predictedPickupSeconds,
    Optional<Double> throughputPerMinute,
    Optional<Double> failuresPerMinute,
    Optional<Double> utilizationPercent,
    Optional<Double> workerCpuCores,
    Optional<Double> workerMemoryMb,
    List<String> memberQueues,
    ScaleSignal.Action action,
    String reason,
    String arrivalRateSource,
    Optional<String> sourceError,
    List<String> crashingOn,
    Optional<Crash> crash,
    boolean paused,
    Optional<Pin> pin,
    Explanation explanation) {}
