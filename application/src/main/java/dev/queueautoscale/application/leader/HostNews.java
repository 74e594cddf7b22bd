package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.plan.QueueStatus;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.domain.flow.JobTime;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What one host is told about its workers and their queues, beside its grants. */
final class HostNews {
  final Map<String, List<WorkerStatus>> statuses = new HashMap<>();
  final Map<String, QueueStatus> queues = new HashMap<>();
  final Set<String> sparing = new HashSet<>();

  /** A store may list all of its workers for each of its queues. */
  private final Set<WorkerStatus> told = new HashSet<>();

  /** The {@code granted} workers are those of all hosts. */
  void add(WorkloadDecision decision, int granted, Member member, ClusterSnapshot cluster) {
    String name = decision.name();
    if (decision.followsLoad(granted)) {
      sparing.add(name);
    }
    String host = member.heartbeat().manager().identity().host();
    List<WorkerStatus> there = new ArrayList<>();
    for (WorkerStatus status : decision.observed().workerStatuses()) {
      if (status.mayBeOn(host) && told.add(status)) {
        there.add(status);
      }
    }
    if (!there.isEmpty()) {
      statuses.put(name, there);
    }
    Optional<Duration> jobTime =
        decision
            .state()
            .map(state -> state.measured().jobTime())
            .filter(JobTime::measured)
            .map(JobTime::ofFinished);
    boolean soleHost = cluster.pools().involved(name).size() == 1;
    decision
        .reading()
        .ifPresent(
            reading ->
                queues.put(
                    name, QueueStatus.of(reading, cluster.clusterTime(), jobTime, soleHost)));
  }
}
