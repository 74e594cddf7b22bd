package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.control.Pin;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.placement.Cap;
import dev.queueautoscale.domain.placement.CapRoom;
import dev.queueautoscale.domain.share.Claim;
import dev.queueautoscale.domain.share.Surges;
import dev.queueautoscale.domain.sizing.SizingState;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** What the workloads ask of the room, and the caps that they share. */
final class Claims {
  private final ClusterSnapshot cluster;

  /** What no workload has been granted so far, on the hosts and under the caps. */
  private final int free;

  private final CapRoom freeUnderCaps;

  private Claims(List<WorkloadDecision> wanted, List<Cap> caps, ClusterSnapshot cluster) {
    this.cluster = cluster;
    this.free =
        cluster.pools().active().stream().mapToInt(it -> it.heartbeat().capacity().workers()).sum()
            - wanted.stream().mapToInt(WorkloadDecision::before).sum();
    this.freeUnderCaps = new CapRoom(caps);
    wanted.forEach(each -> freeUnderCaps.spend(each.name(), each.before()));
  }

  static List<Claim> of(List<WorkloadDecision> wanted, List<Cap> caps, ClusterSnapshot cluster) {
    return wanted.stream().map(new Claims(wanted, caps, cluster)::claim).toList();
  }

  /** A blind workload claims all that it has, since nothing shows that it needs less. */
  private Claim claim(WorkloadDecision wanted) {
    int kept = cluster.settling() || wanted.reading().isEmpty() ? wanted.before() : 0;
    int minimum =
        wanted.pinnedAt().isPresent() ? wanted.target() : Math.max(wanted.bounds().min(), kept);
    // A read that is only slow must not cost a workload its place in line.
    boolean hadJobs = wanted.state().filter(it -> it.measured().latest().hasJobs()).isPresent();
    return new Claim(
        wanted.name(),
        wanted.rank(),
        minimum,
        wanted.target(),
        wanted.reading().map(QueueReading::hasJobs).orElse(hadJobs || wanted.before() > 0),
        surge(wanted),
        handover(wanted));
  }

  static List<Cap> caps(List<WorkloadDecision> wanted, ClusterSettings settings) {
    List<Cap> caps = new ArrayList<>(sharedCaps(wanted, settings));
    settings
        .maxTotalWorkers()
        .ifPresent(
            most ->
                caps.add(new Cap("limits.max_total_workers", most, names(wanted, any -> true))));
    return caps;
  }

  static List<Cap> sharedCaps(List<WorkloadDecision> wanted, ClusterSettings settings) {
    return settings.shared().stream()
        .map(limit -> new Cap(limit.key(), limit.maxWorkers(), names(wanted, limit::covers)))
        .toList();
  }

  private static Set<String> names(List<WorkloadDecision> wanted, Predicate<Workload> covered) {
    return wanted.stream()
        .filter(each -> covered.test(each.observed().workload()))
        .map(WorkloadDecision::name)
        .collect(Collectors.toSet());
  }

  /**
   * While a workload's needs are yet to show, it may need all that is free, but no worker is
   * stopped on that guess. No room is kept for workers that an operator has forbidden.
   */
  private int surge(WorkloadDecision wanted) {
    Surges surges = wanted.state().map(SizingState::surges).orElse(Surges.NONE);
    int surge = surges.usual(cluster.clusterTime());
    if (cluster.settling() || surges.beginning(cluster.clusterTime())) {
      surge = Math.max(surge, wanted.before() + freeUnderCaps.allowed(wanted.name(), free));
    }
    int pin = cluster.controls().pin(wanted.name()).map(Pin::workers).orElse(surge);
    return cluster.controls().paused(wanted.name())
        ? 0
        : Math.min(Math.min(surge, pin), wanted.bounds().max());
  }

  /**
   * A worker is gone once the longest of its jobs has ended. Jobs that have yet to be timed may be
   * of any length, and a cluster that is settling takes no worker away.
   */
  private Duration handover(WorkloadDecision wanted) {
    double longestOfAll = 1 + Math.log(wanted.settings().workers().concurrency());
    return wanted
        .state()
        .map(state -> state.measured().jobTime())
        .filter(time -> time.measured() && !cluster.settling())
        .map(time -> Seconds.duration(longestOfAll * Seconds.of(time.withRunning())))
        .orElse(ChronoUnit.FOREVER.getDuration());
  }
}
