package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.Member;
import dev.queueautoscale.application.plan.Crash;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.plan.Trouble;
import dev.queueautoscale.application.platform.RemoteFleet;
import dev.queueautoscale.application.remote.FleetView;
import dev.queueautoscale.application.summary.WorkloadSummary;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.domain.count.LastMinute;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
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
import java.util.stream.Stream;

/** Writes each workload's part of the summary. */
final class WorkloadSummaries {

  private final Counting counting;
  private Map<String, AssessedDecision> lastRead = Map.of();

  WorkloadSummaries(Counting counting) {
    this.counting = counting;
  }

  /**
   * A source that is only slow skips ticks. Its last reading stands, or it would flicker as blind.
   */
  List<WorkloadSummary> of(List<AssessedDecision> decisions, ClusterSnapshot cluster) {
    Map<String, AssessedDecision> read = new HashMap<>();
    List<WorkloadSummary> summaries = new ArrayList<>();
    for (AssessedDecision each : decisions) {
      boolean slow =
          each.sized().reading().isEmpty() && each.sized().observed().sourceError().isEmpty();
      AssessedDecision shown = slow ? lastRead.getOrDefault(each.name(), each) : each;
      read.put(each.name(), shown);
      summaries.add(of(each.sized(), shown, cluster));
    }
    lastRead = read;
    return summaries;
  }

  private WorkloadSummary of(
      WorkloadDecision sized, AssessedDecision read, ClusterSnapshot cluster) {
    Workload workload = sized.observed().workload();
    String name = workload.name();
    WorkerCounts workers = sized.observed().observation().workers();
    WorkerSettings bounds = sized.bounds();
    Decision decision = read.sized().decision();
    List<String> crashingOn = new ArrayList<>();
    Optional<Crash> crash = Optional.empty();
    Optional<Resources> usage = Optional.empty();
    for (Member member : cluster.pools().involved(name)) {
      PoolReport pool = member.heartbeat().pool(name);
      pool.crash().ifPresent(any -> crashingOn.add(member.id()));
      crash = crash.or(pool::crash);
      usage = Stream.concat(usage.stream(), pool.usage().stream()).reduce(Resources::atLeast);
    }
    Optional<FleetView> fleet = sized.observed().fleet();
    List<Trouble> troubles =
        fleet.map(FleetView::troubles).orElseGet(() -> cluster.pools().troubles(name));
    WorkloadSummary.Counted counted = counting.summary(workload);
    return new WorkloadSummary(
        new WorkloadSummary.Identity(
            workload.kind(),
            workload.connection(),
            name,
            workload.driver(),
            !cluster.config().catalog().names(name),
            workload.queues(),
            workload.fleet().map(RemoteFleet::title)),
        new WorkloadSummary.Workers(
            fleet.map(FleetView::started).orElse(workers.running()),
            fleet.map(FleetView::draining).orElse(workers.draining()),
            sized.demand(),
            sized.target(),
            Optional.of(sized.target()).filter(any -> fleet.map(FleetView::known).orElse(true)),
            bounds.min(),
            bounds.max(),
            Rounding.of(usage, Resources::cores),
            Rounding.of(usage, Resources::memoryMb)),
        new WorkloadSummary.Sla(
            Seconds.of(workload.settings().sla().target()),
            workload.settings().sla().percentile(),
            read.outlook().map(Outlook::state).orElse(SlaState.UNKNOWN),
            Rounding.of(read.outlook().flatMap(Outlook::oldestAge), Seconds::of),
            Rounding.of(read.outlook().map(Outlook::predictedWait), Seconds::of)),
        jobs(read, counted.lastMinute()),
        counted,
        new WorkloadSummary.Reasons(
            action(sized.before(), sized.target()),
            decision.reason(),
            decision.arrivalRateSource(),
            Explainer.explain(read, crash.isPresent(), troubles)),
        new WorkloadSummary.Conditions(
            sized.observed().sourceError(),
            crashingOn,
            crash,
            cluster.controls().paused(name),
            cluster.controls().pin(name),
            troubles,
            decision.finding(),
            read.sized().observed().notices(),
            decision.limits().stream()
                .filter(Limit.Unserved.class::isInstance)
                .map(Limit::describe)
                .findFirst()));
  }

  private static WorkloadSummary.Jobs jobs(AssessedDecision read, Optional<LastMinute> counted) {
    Optional<QueueReading> reading = read.sized().reading();
    Optional<Flow> lastMinute =
        read.measured().map(measured -> measured.recent().over(RecentFlow.WINDOW));

    return new WorkloadSummary.Jobs(
        reading.map(QueueReading::backlog),
        reading.flatMap(seen -> seen.inFlight().stream().boxed().findFirst()),
        counted.flatMap(minute -> minute.done().value()),
        counted.flatMap(minute -> minute.failed().value()),
        Rounding.of(lastMinute, flow -> 100 * flow.utilisation()));
  }

  private static ScaleSignal.Action action(int from, int to) {
    if (from == to) {
      return ScaleSignal.Action.HOLD;
    }
    return to > from ? ScaleSignal.Action.SCALE_UP : ScaleSignal.Action.SCALE_DOWN;
  }
}
