package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.cluster.ManagerInfo;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.plan.RestartState;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.ScalingChange;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.domain.signal.SteadySignal;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Writes the cluster summary, with its steadied host signal and the latest changes. */
final class Summarizer {
  /** Or one for each workload, if that is more. */
  private static final int CHANGES_KEPT = 20;

  /**
   * The circumstances of one tick.
   *
   * @param awaitedHosts present while not all managers may have reported
   * @param renewedAt when the lease was renewed, by the store's clock
   */
  record Moment(boolean takingTurns, OptionalInt awaitedHosts, Instant renewedAt, Instant now) {}

  private final ClusterSettings cluster;
  private final ManagerInfo leader;
  private final WorkloadSummaries workloads;
  private final SteadySignal signal;
  private final LostManagers lostManagers = new LostManagers();
  private final Deque<ScalingChange> changes = new ArrayDeque<>();

  Summarizer(ManagerConfig config, QueueWatcher watcher) {
    this.cluster = config.cluster();
    this.leader = config.me();
    this.workloads = new WorkloadSummaries(config.catalog(), watcher);
    this.signal = new SteadySignal(cluster.timing().signalWindow());
  }

  ClusterSummary summarize(
      List<Judged> judged, ClusterSnapshot standing, Controls controls, Moment moment) {
    Instant at = moment.renewedAt();
    remember(judged, at);
    List<Integer> capacities =
        standing.active().stream().map(member -> member.heartbeat().capacity().workers()).toList();
    int capacity = capacities.stream().mapToInt(Integer::intValue).sum();
    int workers =
        standing.members().stream().mapToInt(member -> member.heartbeat().running()).sum();
    // More hosts can't lift the configured total.
    int required =
        Math.min(
            judged.stream().mapToInt(each -> each.sized().demand()).sum(), cluster.totalCeiling());
    Map<String, Workload.Kind> kinds =
        judged.stream()
            .map(each -> each.sized().workload())
            .collect(Collectors.toMap(Workload::name, Workload::kind));
    Duration lease = cluster.timing().lease();
    return new ClusterSummary(
        cluster.clusterId(),
        at,
        at.toEpochMilli(),
        leader.id(),
        at,
        lease.toSeconds(),
        at.plus(lease),
        standing.members().size(),
        workers,
        required,
        capacity,
        Rounding.of(100.0 * required / Math.max(1, capacity)),
        moment.takingTurns(),
        moment.awaitedHosts().isPresent()
            ? ScaleSignal.unsure(Math.max(moment.awaitedHosts().getAsInt(), capacities.size()))
            : signal.next(
                ScaleSignal.of(
                    capacities, required, workers, judged.stream().anyMatch(Judged::strained)),
                moment.now()),
        standing.members().stream().map(member -> manager(member, kinds)).toList(),
        lostManagers.update(standing.roster(), at),
        workloads.of(judged, standing, controls),
        List.copyOf(changes));
  }

  private void remember(List<Judged> judged, Instant at) {
    judged.stream()
        .filter(each -> each.target() != each.sized().before())
        .forEach(
            each ->
                changes.add(
                    new ScalingChange(
                        at,
                        each.sized().name(),
                        each.sized().before(),
                        each.target(),
                        each.sized().decision().reason())));
    while (changes.size() > Math.max(CHANGES_KEPT, judged.size())) {
      changes.remove();
    }
  }

  private ManagerSummary manager(Member member, Map<String, Workload.Kind> kinds) {
    Heartbeat beat = member.heartbeat();
    Map<String, Integer> queueWorkers = new TreeMap<>();
    Map<String, Integer> groupWorkers = new TreeMap<>();
    beat.pools()
        .forEach(
            (name, pool) -> {
              if (pool.running() > 0) {
                (kinds.get(name) == Workload.Kind.GROUP ? groupWorkers : queueWorkers)
                    .put(name, pool.running());
              }
            });
    Optional<HostLoad> load = beat.load();
    int capacity = beat.leaving() ? 0 : beat.capacity().workers();
    return new ManagerSummary(
        member.id(),
        beat.manager().identity().host(),
        member.id().equals(leader.id()),
        beat.leaving(),
        member.seenAt(),
        beat.running(),
        beat.live() - beat.running(),
        capacity,
        Math.max(0, capacity - beat.live()),
        beat.capacity().limiter(),
        Rounding.of(load, HostLoad::cpuPercent),
        Rounding.of(load, host -> host.total().cores()),
        Rounding.of(load, host -> beat.usableCores()),
        Rounding.of(load, HostLoad::memoryPercent),
        Rounding.of(load, host -> host.total().memoryMb()),
        Rounding.of(load, host -> host.used().memoryMb()),
        beat.manager().version(),
        beat.manager().config().settings(),
        !beat.manager().config().equals(leader.config()),
        beat.capabilities().runnable().stream()
            .flatMap(own -> own.named().stream())
            .filter(name -> !kinds.containsKey(name))
            .sorted()
            .toList(),
        queueWorkers,
        groupWorkers,
        new ManagerSummary.Restart(
            beat.restart(),
            poolsIn(beat, RestartState.ROLLING),
            poolsIn(beat, RestartState.HALTED)));
  }

  private static List<String> poolsIn(Heartbeat beat, RestartState state) {
    return beat.pools().keySet().stream()
        .filter(name -> beat.pool(name).restart() == state)
        .sorted()
        .toList();
  }
}
