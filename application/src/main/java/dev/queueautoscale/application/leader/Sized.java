package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.share.Claim;

/**
 * One workload's passage through a tick.
 *
 * @param demand the target before capacity caps it
 */
record Sized(Workload workload, Observation observation, Decision decision, int demand) {
  String name() {
    return workload.name();
  }

  /** With any schedule applied. */
  WorkerSettings bounds() {
    return workload.settings().workersAt(observation.at());
  }

  int before() {
    return observation.workers().intended();
  }

  Sized limitedBy(Limit limit) {
    return new Sized(workload, observation, decision.limitedBy(limit), demand);
  }

  /** A blind workload claims all that it has, since nothing shows that it needs less. */
  Claim claim(boolean keepWorkers) {
    boolean keeps = keepWorkers || observation.reading().isEmpty();
    int minimum = Math.max(bounds().min(), keeps ? before() : 0);
    boolean hasJobs = observation.reading().map(QueueReading::hasJobs).orElse(before() > 0);
    return new Claim(name(), minimum, decision.target(), hasJobs);
  }
}
