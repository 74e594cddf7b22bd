package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Introduction;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.samples.SampleRelay;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.summary.ClusterSummary;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.signal.ScaleSignal;
import dev.queueautoscale.domain.sizing.History;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What a manager does while it holds the lease. */
public final class Leader {
  private final ClusterSettings cluster;
  private final Introduction me;
  private final List<Workload> workloads;
  private final QueueWatcher watcher;
  private final SampleRelay samples;
  private final CoordinationStore store;
  private final EventSink events;
  private @Nullable Reign reign;

  public Leader(
      ClusterSettings cluster,
      Introduction me,
      List<Workload> workloads,
      QueueWatcher watcher,
      SampleStores samples,
      CoordinationStore store,
      EventSink events) {
    this.cluster = cluster;
    this.me = me;
    this.workloads = workloads;
    this.watcher = watcher;
    this.samples = new SampleRelay(workloads, samples);
    this.store = store;
    this.events = events;
  }

  /**
   * Leads for one tick.
   *
   * @param acquaintance whom to wait for if the store has been emptied or down
   * @param renewedAt when the lease was renewed, by the store's clock
   * @return the plan, if there is one and the store accepted it
   */
  public Optional<Plan> lead(
      Lease lease, Acquaintance acquaintance, Instant renewedAt, Instant now) {
    if (reign == null || !reign.lease().equals(lease)) {
      Map<String, History> checkpoints =
          store.checkpoints(workloads.stream().map(Workload::name).toList());
      reign =
          new Reign(
              lease,
              cluster,
              new Sizing(workloads, watcher, samples, checkpoints),
              new Summarizer(cluster, me, watcher),
              Duration.between(now, renewedAt));
    }
    Reign.Tick tick = reign.tick(store.roster(), acquaintance, renewedAt, now);
    if (!store.publish(lease, tick.publication())) {
      return Optional.empty();
    }
    tick.events().forEach(events::accept);
    if (cluster.enabled()) {
      announce(tick.publication().summary());
    }
    return tick.publication().plan();
  }

  /** Whether no queue could be read in the last tick that this manager led. */
  public boolean blind() {
    return watcher.whollyBlind();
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
