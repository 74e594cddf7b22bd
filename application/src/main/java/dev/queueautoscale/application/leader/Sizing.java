package dev.queueautoscale.application.leader;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.samples.SampleRelay;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.flow.Inferred;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.sizing.Sizer;
import dev.queueautoscale.domain.sizing.SizingState;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Observes and sizes every workload, and knows when each one's history is due to be saved. */
final class Sizing {
  private static final Duration CHECKPOINT_INTERVAL = ofSeconds(5);

  /** With no job kept waiting there are no ages to lose, and the rest changes slowly. */
  private static final Duration CALM_CHECKPOINT_INTERVAL = ofMinutes(2);

  private final ActiveWorkloads active;
  private final Senses senses;
  private final SampleRelay samples;
  private final CoordinationStore store;
  private final Map<String, Sizer> sizers = new HashMap<>();
  private final Map<String, Instant> savedAt = new HashMap<>();

  Sizing(ActiveWorkloads active, Senses senses, CoordinationStore store) {
    this.active = active;
    this.senses = senses;
    this.samples = new SampleRelay(senses.samples());
    this.store = store;
  }

  /** Sources are told this host's time; observations carry the cluster's. */
  List<Sized> size(ClusterSnapshot standing, Instant hostTime, Instant clusterTime) {
    List<Workload> workloads = active.current(standing.inUse(), hostTime);
    keepSizersFor(workloads);
    QueueWatcher.Round round = senses.watcher().read(workloads, hostTime);
    active.update(round, hostTime);
    workloads.forEach(
        workload ->
            samples.add(workload.name(), new Inferred(List.of(), standing.boots(workload.name()))));
    Map<String, Samples> sampled = samples.exchange(workloads, round.seen(), hostTime);
    Map<String, Integer> others = senses.outsideWorkers().count(workloads);

    List<Sized> sized = new ArrayList<>();
    for (Workload workload : workloads) {
      String name = workload.name();
      Optional<ReadResult.Seen> result = Optional.ofNullable(round.seen().get(name));
      WorkerCounts own = standing.workers(name);
      // In a trial the queue moves by the other supervisor's workers, so those are what is learned
      // from.
      Observation seen =
          new Observation(
              clusterTime,
              name,
              Optional.ofNullable(others.get(name)).map(WorkerCounts::of).orElse(own),
              result.map(ReadResult.Seen::reading),
              sampled.getOrDefault(name, Samples.NONE));
      Decision decision = sizer(name).decide(seen);
      sized.add(
          new Sized(
              workload,
              seen,
              result.map(ReadResult.Seen::workerStatuses).orElse(List.of()),
              decision,
              own.intended(),
              decision.target()));
    }
    return sized;
  }

  Judged judge(Sized sized) {
    if (sized.observation().reading().isEmpty()) {
      return new Judged(sized, Optional.empty(), Optional.empty());
    }
    Sizer sizer = sizer(sized.name());
    Measurements measured = sizer.history().orElseThrow().measured();
    samples.add(sized.name(), measured.inferred());
    return new Judged(
        sized,
        Optional.of(sizer.assess(sized.observation().reading().get(), sized.decision().target())),
        Optional.of(measured));
  }

  /**
   * A change against the SLA is saved at once, so that the next leader doesn't announce it again.
   */
  Map<String, SizingState> dueCheckpoints(List<Judged> judged, Instant now) {
    Map<String, SizingState> due = new HashMap<>();
    for (Judged each : judged) {
      String name = each.sized().name();
      Duration interval =
          each.measured().filter(measured -> measured.step().saturated()).isPresent()
              ? CHECKPOINT_INTERVAL
              : CALM_CHECKPOINT_INTERVAL;
      // The offset keeps many calm workloads from all being saved in one tick.
      Instant saved =
          savedAt.computeIfAbsent(
              name,
              key ->
                  now.minusSeconds(
                      Math.floorMod(name.hashCode(), CALM_CHECKPOINT_INTERVAL.toSeconds())));
      boolean old = !now.isBefore(saved.plus(interval));
      if (each.outlook()
          .filter(
              outlook ->
                  old
                      || (outlook.state() != outlook.before()
                          && (outlook.state().troubled() || outlook.before().troubled())))
          .isPresent()) {
        due.put(name, sizer(name).history().orElseThrow().forCheckpoint());
        savedAt.put(name, now);
      }
    }
    return due;
  }

  private void keepSizersFor(List<Workload> workloads) {
    List<Workload> added =
        workloads.stream().filter(workload -> !sizers.containsKey(workload.name())).toList();
    if (!added.isEmpty()) {
      Map<String, SizingState> checkpoints =
          store.checkpoints(added.stream().map(Workload::name).toList());
      added.forEach(
          workload ->
              sizers.put(
                  workload.name(),
                  new Sizer(
                      workload.settings(), Optional.ofNullable(checkpoints.get(workload.name())))));
    }
    if (sizers.size() > workloads.size()) {
      sizers.keySet().retainAll(workloads.stream().map(Workload::name).collect(Collectors.toSet()));
      savedAt.keySet().retainAll(sizers.keySet());
      samples.retain(sizers.keySet());
    }
  }

  private Sizer sizer(String workload) {
    return requireNonNull(sizers.get(workload));
  }
}
