package dev.queueautoscale.application.leader;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.remote.RemoteFleets;
import dev.queueautoscale.application.remote.Wish;
import dev.queueautoscale.domain.flow.JobTime;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Keeps the workloads that others run out of the hosts' room, and steers their fleets instead. */
record RemoteAllocator(Allocator hosts, RemoteFleets fleets) {

  Allocator.Allocation allocate(List<WorkloadDecision> constrained, ClusterSnapshot cluster) {
    List<WorkloadDecision> wanted = FleetCaps.apply(constrained, cluster.config().cluster());
    Allocator.Allocation local =
        hosts.allocate(wanted.stream().filter(each -> !each.remote()).toList(), cluster);
    Map<String, AssessedDecision> placed = new HashMap<>();
    local.decisions().forEach(each -> placed.put(each.name(), each));
    List<AssessedDecision> all =
        wanted.stream()
            .map(
                each ->
                    each.remote() ? steer(each, cluster) : requireNonNull(placed.get(each.name())))
            .toList();
    return new Allocator.Allocation(
        all, local.plan(), local.takingTurns(), local.capacity(), local.hosts());
  }

  private AssessedDecision steer(WorkloadDecision wanted, ClusterSnapshot cluster) {
    Optional<Duration> jobTime =
        wanted
            .state()
            .map(state -> state.measured().jobTime())
            .filter(JobTime::measured)
            .map(JobTime::withRunning);
    Wish wish =
        new Wish(wanted.target(), wanted.bounds(), wanted.followsLoad(wanted.target()), jobTime);
    return AssessedDecision.of(
        fleets.steer(wanted.name(), wish, cluster.now()).map(wanted::limitedBy).orElse(wanted),
        cluster.pools());
  }

  void commit(List<AssessedDecision> published, Instant now) {
    Map<String, Integer> targets = new HashMap<>();
    for (AssessedDecision each : published) {
      if (each.sized().remote()) {
        targets.put(each.name(), each.sized().target());
      }
    }
    fleets.commit(targets, now);
  }
}
