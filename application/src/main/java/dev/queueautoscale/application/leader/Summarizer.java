package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.Introduction;
import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ManagerSummary;
import dev.queueautoscale.application.summary.ScalingChange;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostLoad;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.domain.signal.SteadySignal;
import dev.queueautoscale.domain.sizing.Outlook;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;

/** Writes the cluster summary, with its steadied host signal and the latest changes. */
final class Summarizer {
  private static final int CHANGES_KEPT = 20;

  private final ClusterSettings cluster;
  private final Introduction leader;
  private final QueueWatcher watcher;
  private final SteadySignal signal;
  private final Deque<ScalingChange> changes = new ArrayDeque<>();

  Summarizer(ClusterSettings cluster, Introduction leader, QueueWatcher watcher) {
    this.cluster = cluster;
    this.leader = leader;
    this.watcher = watcher;
    this.signal = new SteadySignal(cluster.timing().signalWindow());
  }

  /**
   * Sums up one tick.
   *
   * @param awaitedHosts present while not all managers may have reported
   * @param renewedAt when the lease was renewed, by the store's clock
   */
  ClusterSummary summarize(
      List<Judged> judged,
      Standing standing,
      boolean takingTurns,
      OptionalInt awaitedHosts,
      Instant renewedAt,
      Instant now) {
    judged.forEach(each -> remember(each, renewedAt));
    List<Integer> capacities =
        standing.active().stream().map(member -> member.heartbeat().capacity().workers()).toList();
    int capacity = capacities.stream().mapToInt(Integer::intValue).sum();
    int workers =
        standing.members().stream().mapToInt(member -> member.heartbeat().running()).sum();
    // More hosts can't lift the configured total.
    int required =
        Math.min(
            judged.stream().mapToInt(each -> each.sized().demand()).sum(),
            cluster.maxTotalWorkers().orElse(Integer.MAX_VALUE));
    Set<String> groups =
        judged.stream()
            .map(each -> each.sized().workload())
            .filter(workload -> workload.kind() == Workload.Kind.GROUP)
            .map(Workload::name)
            .collect(Collectors.toSet());
    Set<String> names =
        judged.stream().map(each -> each.sized().name()).collect(Collectors.toSet());
    Duration lease = cluster.timing().lease();
    return new ClusterSummary(
        cluster.clusterId(),
        renewedAt,
        renewedAt.toEpochMilli(),
        leader.id(),
        renewedAt,
        lease.toSeconds(),
        renewedAt.plus(lease),
        standing.members().size(),
        workers,
        required,
        capacity,
        rounded(100.0 * required / Math.max(1, capacity)),
        takingTurns,
        awaitedHosts.isPresent()
            ? ScaleSignal.unsure(Math.max(awaitedHosts.getAsInt(), capacities.size()))
            : signal.next(
                ScaleSignal.of(
                    capacities, required, workers, judged.stream().anyMatch(Judged::strained)),
                now),
        standing.members().stream().map(member -> manager(member, groups, names)).toList(),
        judged.stream().map(each -> workload(each, standing)).toList(),
        List.copyOf(changes));
  }

  private void remember(Judged each, Instant at) {
    if (each.target() != each.sized().before()) {
      changes.add(
          new ScalingChange(
              at,
              each.sized().name(),
              each.sized().before(),
              each.target(),
              each.sized().decision().reason()));
    }
    if (changes.size() > CHANGES_KEPT) {
      changes.remove();
    }
  }

  private ManagerSummary manager(Member member, Set<String> groups, Set<String> sized) {
    Heartbeat beat = member.heartbeat();
    Map<String, Integer> queueWorkers = new TreeMap<>();
    Map<String, Integer> groupWorkers = new TreeMap<>();
    beat.pools()
        .forEach(
            (name, pool) -> {
              if (pool.running() > 0) {
                (groups.contains(name) ? groupWorkers : queueWorkers).put(name, pool.running());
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
        figure(load, HostLoad::cpuPercent),
        figure(load, host -> host.total().cores()),
        figure(load, host -> beat.usableCores()),
        figure(load, HostLoad::memoryPercent),
        figure(load, host -> host.total().memoryMb()),
        figure(load, host -> host.used().memoryMb()),
        beat.manager().version(),
        beat.manager().config().settings(),
        !beat.manager().config().equals(leader.config()),
        beat.pools().keySet().stream()
            .filter(name -> beat.pool(name).configured() && !sized.contains(name))
            .sorted()
            .toList(),
        queueWorkers,
        groupWorkers);
  }

  private WorkloadSummary workload(Judged each, Standing standing) {
    Sized sized = each.sized();
    Workload workload = sized.workload();
    WorkerSettings bounds = sized.bounds();
    WorkerCounts workers = sized.observation().workers();
    return new WorkloadSummary(
        workload.kind(),
        workload.connection(),
        workload.name(),
        workload.driver(),
        workers.running(),
        workers.draining(),
        sized.demand(),
        each.target(),
        bounds.min(),
        bounds.max(),
        Seconds.of(workload.settings().sla().target()),
        each.outlook().map(Outlook::state).orElse(SlaState.UNKNOWN),
        sized.observation().reading().map(QueueReading::backlog),
        figure(each.outlook().flatMap(Outlook::oldestAge), Seconds::of),
        figure(each.outlook().map(Outlook::predictedWait), Seconds::of),
        figure(each.lastMinute(), flow -> 60 * flow.processingRate()),
        figure(each.lastMinute(), flow -> 100 * flow.utilisation()),
        workload.queues(),
        action(sized.before(), each.target()),
        sized.decision().reason(),
        sized.decision().arrivalRateSource(),
        watcher.blindBecause(workload.name()),
        standing.members().stream()
            .filter(member -> member.heartbeat().pool(workload.name()).crashing())
            .map(Member::id)
            .toList());
  }

  private static ScaleSignal.Action action(int from, int to) {
    if (from == to) {
      return ScaleSignal.Action.HOLD;
    }
    return to > from ? ScaleSignal.Action.SCALE_UP : ScaleSignal.Action.SCALE_DOWN;
  }

  private static <T> Optional<Double> figure(Optional<T> source, ToDoubleFunction<T> value) {
    return source.map(present -> rounded(value.applyAsDouble(present)));
  }

  private static double rounded(double value) {
    return (double) Math.round(value * 100) / 100;
  }
}
