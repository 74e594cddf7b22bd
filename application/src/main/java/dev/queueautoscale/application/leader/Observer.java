package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.plan.QueueStatus;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.plan.WorkerStatus;
import dev.queueautoscale.application.remote.FleetView;
import dev.queueautoscale.application.remote.RemoteFleets;
import dev.queueautoscale.application.samples.SampleRelay;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.WorkerOwners;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.flow.Inferred;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The first step of leading: reads the queues, and makes an observation of each active workload.
 */
@Singleton
public final class Observer {

  private final QueueWatcher watcher;
  private final SampleRelay samples;
  private final OutsideWorkers outside;
  private final ActiveWorkloads active;

  @Inject
  public Observer(
      QueueWatcher watcher,
      SampleStores samples,
      OutsideWorkers outside,
      Faults faults,
      EventSink events) {

    this.watcher = watcher;
    this.samples = new SampleRelay(samples);
    this.outside = outside;
    this.active = new ActiveWorkloads(faults, events);
  }

  List<ObservedWorkload> observe(ClusterSnapshot cluster, RemoteFleets fleets) {
    Catalog catalog = cluster.config().catalog();
    Set<String> inUse = new HashSet<>(cluster.pools().inUse());
    inUse.addAll(fleets.inUse());
    List<Workload> workloads = active.current(catalog, inUse, cluster.now());
    WorkerOwners owners =
        fleets.owners(workloads, new ReportedOwners(cluster.roster().members(), workloads));
    cluster.config().sources().values().forEach(source -> source.knowWorkers(owners));
    QueueWatcher.Readings readings =
        watcher.read(cluster.config().sources(), catalog.templates(), workloads, cluster.now());
    active.update(readings, cluster.now());
    Map<String, FleetView> remote =
        fleets.see(workloads, readings.seen(), cluster.clusterTime(), cluster.now());
    remote.forEach((name, fleet) -> samples.add(name, new Inferred(List.of(), fleet.boots())));
    for (Workload workload : workloads) {
      samples.add(workload.name(), new Inferred(List.of(), cluster.pools().boots(workload.name())));
    }
    Map<String, Samples> sampled = samples.exchange(workloads, readings.seen(), cluster.now());
    Map<String, Integer> others = outside.count(workloads);
    List<ObservedWorkload> observed = new ArrayList<>();
    for (Workload workload : workloads) {
      String name = workload.name();
      Optional<FleetView> fleet = Optional.ofNullable(remote.get(name));
      WorkerCounts own =
          fleet.map(FleetView::counts).orElseGet(() -> ownWorkers(workload, cluster));
      // In a trial the queue moves by the other supervisor's workers, so sizing learns from those.
      WorkerCounts workers =
          Optional.ofNullable(others.get(name)).map(WorkerCounts::of).orElse(own);
      long slots = (long) workers.live() * workload.settings().workers().concurrency();
      Optional<ReadResult.Seen> seen =
          Optional.ofNullable(readings.seen().get(name))
              // Sizing would take a fleet that is yet to be read for an empty one.
              .filter(any -> fleet.filter(FleetView::awaited).isEmpty())
              .map(read -> read.given(slots));
      Observation observation =
          new Observation(
              cluster.clusterTime(),
              name,
              workers,
              seen.map(ReadResult.Seen::reading),
              sampled.getOrDefault(name, Samples.NONE));
      List<WorkerStatus> statuses = seen.map(ReadResult.Seen::workerStatuses).orElse(List.of());
      observed.add(
          new ObservedWorkload(
              workload,
              observation,
              readings.members().getOrDefault(name, List.of()).stream()
                  .map(member -> member.given(slots).reading())
                  .toList(),
              statuses,
              own.intended(),
              watcher.blindBecause(name),
              Stream.concat(
                      seen.stream().flatMap(read -> read.notices().stream()),
                      fleet.stream().flatMap(view -> view.notices().stream()))
                  .toList(),
              fleet));
    }
    return observed;
  }

  /**
   * The boot of a worker that never says when it is ready is only guessed, which sizing does
   * better.
   */
  private static WorkerCounts ownWorkers(Workload workload, ClusterSnapshot cluster) {
    WorkerCounts own = cluster.pools().workers(workload.name());
    return workload.command().conduct().signs().saysWhenReady()
        ? own
        : new WorkerCounts(
            own.running(), own.draining(), own.pending(), OptionalInt.empty(), own.busy());
  }

  Recommendation withOwnReading(Recommendation recommendation, ManagerConfig config, Instant now) {
    List<Workload> workloads =
        recommendation.grants().keySet().stream()
            .flatMap(name -> config.catalog().resolve(name).stream())
            .toList();
    Map<String, List<WorkerStatus>> statuses = new HashMap<>();
    Map<String, QueueStatus> queues = new HashMap<>();
    String host = config.me().identity().host();
    watcher
        .read(config.sources(), List.of(), workloads, now)
        .seen()
        .forEach(
            (name, seen) -> {
              statuses.put(
                  name,
                  seen.workerStatuses().stream().filter(worker -> worker.mayBeOn(host)).toList());
              // A job whose reservation has lapsed may still be running here.
              queues.put(
                  name,
                  QueueStatus.of(
                      seen.given(Integer.MAX_VALUE).reading(), now, Optional.empty(), false));
            });
    return recommendation.seeing(statuses, queues);
  }

  /** Passes the waits and boot times that sizing inferred on to the next observation. */
  void share(List<AssessedDecision> decisions) {
    for (AssessedDecision each : decisions) {
      each.measured().ifPresent(measured -> samples.add(each.name(), measured.inferred()));
    }
  }

  /** Whether no queue could be read in the last tick. */
  boolean whollyBlind() {
    return watcher.whollyBlind();
  }
}
