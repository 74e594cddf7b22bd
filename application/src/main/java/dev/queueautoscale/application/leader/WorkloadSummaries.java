package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.control.Controls;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.workload.Catalog;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.flow.Flow;
import dev.queueautoscale.domain.flow.RecentFlow;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.domain.sizing.Outlook;
import dev.queueautoscale.domain.time.Seconds;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Writes each workload's part of the summary. */
final class WorkloadSummaries {
  private final Catalog catalog;
  private final QueueWatcher watcher;
  private Map<String, Judged> lastRead = Map.of();

  WorkloadSummaries(Catalog catalog, QueueWatcher watcher) {
    this.catalog = catalog;
    this.watcher = watcher;
  }

  /**
   * A source that is only slow skips ticks. Its last reading stands, or it would flicker as blind.
   */
  List<WorkloadSummary> of(List<Judged> judged, ClusterSnapshot standing, Controls controls) {
    Map<String, Judged> read = new HashMap<>();
    List<WorkloadSummary> summaries = new ArrayList<>();
    for (Judged each : judged) {
      String name = each.sized().name();
      Judged shown =
          each.outlook().isEmpty() && watcher.blindBecause(name).isEmpty()
              ? lastRead.getOrDefault(name, each)
              : each;
      read.put(name, shown);
      summaries.add(of(each.sized(), shown, standing, controls));
    }
    lastRead = read;
    return summaries;
  }

  private WorkloadSummary of(
      Sized sized, Judged read, ClusterSnapshot standing, Controls controls) {
    Workload workload = sized.workload();
    String name = workload.name();
    WorkerSettings bounds = sized.bounds();
    WorkerCounts workers = sized.observation().workers();
    Optional<QueueReading> reading = read.sized().observation().reading();
    Optional<Flow> lastMinute =
        read.measured().map(measured -> measured.recent().over(RecentFlow.WINDOW));
    List<Member> crashing =
        standing.involved(name).stream()
            .filter(member -> member.heartbeat().pool(name).crash().isPresent())
            .toList();
    Optional<Resources> usage =
        standing.involved(name).stream()
            .flatMap(member -> member.heartbeat().pool(name).usage().stream())
            .reduce(Resources::atLeast);
    return new WorkloadSummary(
        workload.kind(),
        workload.connection(),
        name,
        workload.driver(),
        !catalog.names(name),
        workers.running(),
        workers.draining(),
        sized.demand(),
        sized.decision().target(),
        bounds.min(),
        bounds.max(),
        Seconds.of(workload.settings().sla().target()),
        read.outlook().map(Outlook::state).orElse(SlaState.UNKNOWN),
        reading.map(QueueReading::backlog),
        reading.flatMap(seen -> seen.inFlight().stream().boxed().findFirst()),
        Rounding.of(read.outlook().flatMap(Outlook::oldestAge), Seconds::of),
        Rounding.of(read.outlook().map(Outlook::predictedWait), Seconds::of),
        Rounding.of(lastMinute, flow -> 60 * flow.processingRate()),
        Rounding.of(
            lastMinute.filter(
                flow -> reading.filter(seen -> seen.counters().failed().isPresent()).isPresent()),
            Flow::failed),
        Rounding.of(lastMinute, flow -> 100 * flow.utilisation()),
        Rounding.of(usage, Resources::cores),
        Rounding.of(usage, Resources::memoryMb),
        workload.queues(),
        action(sized.before(), sized.decision().target()),
        read.sized().decision().reason(),
        read.sized().decision().arrivalRateSource(),
        watcher.blindBecause(name),
        crashing.stream().map(Member::id).toList(),
        crashing.stream().findFirst().flatMap(member -> member.heartbeat().pool(name).crash()),
        controls.paused(name),
        controls.pin(name),
        Explainer.explain(read, !crashing.isEmpty()));
  }

  private static ScaleSignal.Action action(int from, int to) {
    if (from == to) {
      return ScaleSignal.Action.HOLD;
    }
    return to > from ? ScaleSignal.Action.SCALE_UP : ScaleSignal.Action.SCALE_DOWN;
  }
}
