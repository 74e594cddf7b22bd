package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.control.KillOrder;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.fleet.Fleet;
import dev.queueautoscale.application.fleet.FleetReport;
import dev.queueautoscale.application.leader.Leader;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.plan.WorkerReport;
import dev.queueautoscale.application.time.Clock;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One host's manager, a tick at a time. One thread calls it, and that thread owns all state. */
@Singleton
public final class Manager {
  /** A recommendation that took longer than this to arrive may have been overtaken. */
  private static final Duration FRESH = ofSeconds(4);

  private final CurrentConfig config;
  private final Fleet fleet;
  private final Membership membership;
  private final Leader leader;
  private final Clock clock;
  private final EventSink events;
  private boolean leaving;
  private volatile List<WorkerReport> workers = List.of();

  @Inject
  public Manager(
      CurrentConfig config,
      Fleet fleet,
      Membership membership,
      Leader leader,
      Clock clock,
      EventSink events) {
    this.config = config;
    this.fleet = fleet;
    this.membership = membership;
    this.leader = leader;
    this.clock = clock;
    this.events = events;
  }

  /**
   * Tends the workers, reports, leads if it is this manager's turn, and reconciles.
   *
   * @throws RefusedException if the cluster has never admitted this manager and won't
   */
  public void tick() {
    Instant now = clock.now();
    fleet.tend(now);
    FleetReport report = fleet.report();
    workers = report.workers();
    Optional<HeartbeatReply.Admitted> reply =
        membership.report(report, fleet.room(), leaving, leader.willing(now), now);
    Optional<Plan> plan = leader.lead(reply, membership.peers(), now);
    for (KillOrder order : leader.newKillOrders()) {
      if (order.managerId().equals(id())) {
        fleet.kill(order.worker(), now);
      }
    }
    reconcile(membership.recommendation(reply, plan), now);
  }

  private void reconcile(Optional<Recommendation> recommendation, Instant askedAt) {
    if (leaving) {
      // There may be no leader left to say which workers are idle.
      fleet.resize(
          Optional.of(leader.withOwnReading(fleet.report().toZero(), config.get(), askedAt)),
          membership.exclusiveLeases(),
          clock.now());
      return;
    }
    Instant now = clock.now();
    boolean usable = now.isBefore(askedAt.plus(FRESH));
    fleet.resize(usable ? recommendation : Optional.empty(), membership.exclusiveLeases(), now);
  }

  /** Takes over the workers that an earlier manager left. */
  public void start() {
    ManagerConfig current = config.get();
    events.accept(
        new Event.AutoscaleManagerStarted(
            current.cluster().clusterId(),
            id(),
            current.me().identity().host(),
            current.catalog().configured().size()));
    fleet.tend(clock.now());
  }

  /** Asks every worker to stop. The next tick gives up the lease and this host's share. */
  public void drain() {
    if (!leaving) {
      leaving = true;
      fleet.shutDown(clock.now());
      fleet.resize(Optional.of(fleet.report().toZero()), Map.of(), clock.now());
      events.accept(new Event.AutoscaleManagerDraining(id(), fleet.report().live()));
    }
  }

  /** This host's workers as of the last tick. Any thread may ask. */
  public List<WorkerReport> workers() {
    return workers;
  }

  public boolean drained() {
    return leaving && fleet.report().live() == 0;
  }

  /** Leaves the cluster if drained. Otherwise workers and membership pass to a successor. */
  public void stop() {
    if (drained()) {
      membership.leave();
    }
    events.accept(new Event.AutoscaleManagerStopped(id(), !drained()));
  }

  private String id() {
    return config.get().me().id();
  }
}
