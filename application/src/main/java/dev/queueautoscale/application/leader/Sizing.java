package dev.queueautoscale.application.leader;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.samples.SampleRelay;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.flow.RecentFlow;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.sizing.History;
import dev.queueautoscale.domain.sizing.Sizer;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Observes and sizes every workload, and knows when each one's history is due to be saved. */
final class Sizing {
  private static final Duration CHECKPOINT_INTERVAL = ofSeconds(5);

  private final List<Workload> workloads;
  private final QueueWatcher watcher;
  private final SampleRelay samples;
  private final Map<String, Sizer> sizers = new HashMap<>();
  private final Map<String, Instant> savedAt = new HashMap<>();

  Sizing(
      List<Workload> workloads,
      QueueWatcher watcher,
      SampleRelay samples,
      Map<String, History> checkpoints) {
    this.workloads = workloads;
    this.watcher = watcher;
    this.samples = samples;
    workloads.forEach(
        workload ->
            sizers.put(
                workload.name(),
                new Sizer(
                    workload.settings(), Optional.ofNullable(checkpoints.get(workload.name())))));
  }

  /** Sources are told this host's time; observations carry the cluster's. */
  List<Sized> size(Standing standing, Instant hostTime, Instant clusterTime) {
    Map<String, QueueReading> readings = watcher.read(hostTime);
    Map<String, Samples> sampled = samples.exchange(readings.keySet(), hostTime);
    List<Sized> sized = new ArrayList<>();
    for (Workload workload : workloads) {
      String name = workload.name();
      Observation seen =
          new Observation(
              clusterTime,
              name,
              standing.workers(name),
              Optional.ofNullable(readings.get(name)),
              sampled.getOrDefault(name, Samples.NONE));
      Decision decision = sizer(name).decide(seen);
      sized.add(new Sized(workload, seen, decision, decision.target()));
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
        Optional.of(sizer.assess(sized.decision().target())),
        Optional.of(measured.recent().over(RecentFlow.WINDOW)));
  }

  /**
   * A change against the SLA is saved at once, so that the next leader doesn't announce it again.
   */
  Map<String, History> dueCheckpoints(List<Judged> judged, Instant now) {
    Map<String, History> due = new HashMap<>();
    for (Judged each : judged) {
      String name = each.sized().name();
      boolean old =
          !now.isBefore(savedAt.getOrDefault(name, Instant.MIN).plus(CHECKPOINT_INTERVAL));
      if (each.outlook()
          .filter(outlook -> old || outlook.state() != outlook.before())
          .isPresent()) {
        due.put(name, sizer(name).history().orElseThrow().forCheckpoint());
        savedAt.put(name, now);
      }
    }
    return due;
  }

  private Sizer sizer(String workload) {
    return requireNonNull(sizers.get(workload));
  }
}
