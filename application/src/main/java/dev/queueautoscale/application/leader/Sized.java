package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.share.Claim;
import java.util.List;

/**
 * One workload's passage through a tick.
 *
 * @param before the workers that it was meant to have until now
 * @param demand the target before capacity caps it
 */
record Sized(
    Workload workload,
    Observation observation,
    List<WorkerStatus> workerStatuses,
    Decision decision,
    int before,
    int demand) {
  String name() {
    return workload.name();
  }

  /** With any schedule applied. */
  WorkerSettings bounds() {
    return workload.settings().workersAt(observation.at());
  }

  Sized limitedBy(Limit limit) {
    return new Sized(
        workload, observation, workerStatuses, decision.limitedBy(limit), before, demand);
  }

  /** A limit that more hosts would not lift, so it changes the demand too. */
  Sized overruledBy(Limit limit) {
    return new Sized(
        workload,
        observation,
        workerStatuses,
        decision.overruledBy(limit),
        before,
        limit.workers());
  }

  /** A blind workload claims all that it has, since nothing shows that it needs less. */
  Claim claim(boolean keepWorkers) {
    boolean keeps = keepWorkers || observation.reading().isEmpty();
    boolean pinned = decision.limits().stream().anyMatch(Limit.Pinned.class::isInstance);
    int minimum = pinned ? decision.target() : Math.max(bounds().min(), keeps ? before : 0);
    boolean hasJobs = observation.reading().map(QueueReading::hasJobs).orElse(before > 0);
    return new Claim(name(), minimum, decision.target(), hasJobs);
  }
}
