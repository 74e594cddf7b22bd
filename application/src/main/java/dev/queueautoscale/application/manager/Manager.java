package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.HeartbeatReply;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.fleet.Fleet;
import dev.queueautoscale.application.leader.Leader;
import dev.queueautoscale.application.plan.Plan;
import dev.queueautoscale.application.plan.Recommendation;
import dev.queueautoscale.application.time.Clock;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.time.Duration;
import java.time.Instant;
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
    Optional<HeartbeatReply.Admitted> reply =
        membership.report(fleet.report(), fleet.room(), leaving, leader.willing(now), now);
    Optional<Plan> plan = leader.lead(reply, membership.peers(), now);
    reconcile(membership.recommendation(reply, plan), now);
  }

  private void reconcile(Optional<Recommendation> recommendation, Instant askedAt) {
    Instant now = clock.now();
    boolean usable = !leaving && now.isBefore(askedAt.plus(FRESH));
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
      fleet.resize(Optional.of(fleet.report().toZero()), Map.of(), clock.now());
      events.accept(new Event.AutoscaleManagerDraining(id(), fleet.report().live()));
    }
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
