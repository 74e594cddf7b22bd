package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.cluster.Publication;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.leader.Allocator.Allocation;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.summary.ScalingChange;
import dev.queueautoscale.domain.checkpoint.Checkpoint;
import dev.queueautoscale.domain.signal.ScaleSignal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The last step of leading: writes the plan, the summary and the checkpoints in one step, and sends
 * the events only if the store accepts that.
 */
final class Publisher {
  /** The summary keeps this many changes, or one for each workload if that is more. */
  private static final int CHANGES_KEPT = 20;

  private final CoordinationStore store;
  private final EventSink events;
  private final Summarizer summarizer;
  private final CheckpointTimer checkpoints;
  private final Troubles troubles = new Troubles();
  private List<ScalingChange> history = List.of();

  /** The changes of a write that got no answer, which may have happened all the same. */
  private List<ScalingChange> unconfirmed = List.of();

  private boolean takingTurns;
  private long sequence;

  Publisher(ClusterTiming timing, Counting counting, CoordinationStore store, EventSink events) {
    this.summarizer = new Summarizer(timing, counting);
    this.checkpoints = new CheckpointTimer(counting);
    this.store = store;
    this.events = events;
  }

  boolean publish(Lease lease, Allocation allocation, ClusterSnapshot cluster) {
    List<AssessedDecision> decisions = allocation.decisions();
    List<ScalingChange> changes = changes(decisions, cluster.storeTime());
    int surplus = history.size() + changes.size() - Math.max(CHANGES_KEPT, decisions.size());
    List<ScalingChange> latest =
        Stream.concat(history.stream(), changes.stream()).skip(Math.max(0, surplus)).toList();
    boolean turns = allocation.plan().isPresent() ? allocation.takingTurns() : takingTurns;
    ClusterSummary summary = summarizer.summarize(allocation, cluster, turns, latest);
    Map<String, Checkpoint> due = checkpoints.due(decisions, cluster.now());

    unconfirmed = changes;
    if (!store.publish(lease, new Publication(sequence++, allocation.plan(), summary, due))) {
      return false;
    }
    unconfirmed = List.of();
    history = latest;
    checkpoints.saved(due, cluster.now());
    if (takingTurns != turns) {
      takingTurns = turns;
      events.accept(new Event.CapacityShortfallChanged(turns, allocation.capacity()));
    }
    announce(decisions, changes);
    troubles.announce(summary.workloads(), cluster.now(), events);
    if (cluster.config().cluster().enabled()) {
      announce(summary);
    }
    return true;
  }

  /**
   * This tick's changes of target, after those unconfirmed ones that the plan shows to be in force.
   */
  private List<ScalingChange> changes(List<AssessedDecision> decisions, Instant at) {
    Map<String, ScalingChange> earlier = new HashMap<>();
    unconfirmed.forEach(change -> earlier.put(change.name(), change));
    List<ScalingChange> changes = new ArrayList<>();
    for (AssessedDecision each : decisions) {
      WorkloadDecision sized = each.sized();
      Optional.ofNullable(earlier.get(each.name()))
          .filter(change -> change.to() == sized.before())
          .ifPresent(changes::add);
      if (sized.target() != sized.before()) {
        changes.add(
            new ScalingChange(
                at, each.name(), sized.before(), sized.target(), sized.decision().reason()));
      }
    }
    return changes;
  }

  private void announce(List<AssessedDecision> decisions, List<ScalingChange> changes) {
    for (AssessedDecision each : decisions) {
      events.accept(
          new Event.ScalingDecisionMade(
              each.sized().observed().observation(), each.sized().decision()));
    }
    for (ScalingChange change : changes) {
      events.accept(
          new Event.WorkersScaled(change.name(), change.from(), change.to(), change.reason()));
    }
    decisions.forEach(each -> each.slaEvent().ifPresent(events::accept));
  }

  private void announce(ClusterSummary summary) {
    ScaleSignal signal = summary.scaleSignal();
    events.accept(
        new Event.ClusterSummaryPublished(
            summary.clusterId(), summary.leaderId(), summary, summary.generatedAt()));
    events.accept(
        new Event.ClusterScalingSignalUpdated(
            summary.clusterId(),
            summary.leaderId(),
            signal.currentHosts(),
            signal.recommendedHosts(),
            summary.totalWorkerCapacity(),
            summary.requiredWorkers(),
            signal.action(),
            signal.reason()));
  }
}
