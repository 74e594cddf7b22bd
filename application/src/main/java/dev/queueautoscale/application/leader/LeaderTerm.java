package dev.queueautoscale.application.leader;

import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.Lease;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.leader.Allocator.Allocation;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.remote.RemoteFleets;
import jakarta.inject.Inject;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/** One unbroken term as leader. What it knows ends with it, but for its checkpoints. */
public final class LeaderTerm {
  private final Snapshots snapshots;
  private final Observer observer;
  private final Sizing sizing;
  private final Counting counting;
  private final RemoteFleets fleets;
  private final RemoteAllocator allocator;
  private final Publisher publisher;

  @Inject
  public LeaderTerm(
      CurrentConfig config,
      Observer observer,
      CoordinationStore store,
      ControlStore controls,
      Executor platformCalls,
      Faults faults,
      EventSink events) {
    this.snapshots = new Snapshots(config, store, controls);
    this.observer = observer;
    this.fleets = new RemoteFleets(platformCalls, store);
    this.allocator = new RemoteAllocator(new Allocator(), fleets);
    this.sizing = new Sizing(store, faults);
    this.counting = new Counting(store, faults);
    this.publisher = new Publisher(config.get().cluster().timing(), counting, store, events);
  }

  /**
   * Observes, counts, sizes, constrains, allocates and publishes. What sizing learned is kept only
   * if the store accepts the publication, so a failed one is as if it had not been tried.
   *
   * @param storeTime when the lease was renewed, by the store's clock
   */
  Optional<Plan> tick(Lease lease, KnownPeers peers, Instant storeTime, Instant now) {
    ClusterSnapshot cluster = snapshots.take(peers, storeTime, now);
    List<ObservedWorkload> observed = observer.observe(cluster, fleets);
    counting.count(observed, sizing.recall(observed));
    List<WorkloadDecision> sized = sizing.size(observed);
    List<WorkloadDecision> constrained = Constraints.apply(sized, cluster);
    Allocation allocation = allocator.allocate(constrained, cluster);
    if (!publisher.publish(lease, allocation, cluster)) {
      return Optional.empty();
    }
    allocator.commit(allocation.decisions(), now);
    sizing.keep(allocation.decisions());
    observer.share(allocation.decisions());
    return allocation.plan();
  }

  /** After a fault that no one workload could be blamed for, since a state may have caused it. */
  void forgetSizing() {
    sizing.forget();
  }
}
