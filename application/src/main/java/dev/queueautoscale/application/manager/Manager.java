package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.CapacityMeter;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.Supervisor;
import dev.queueautoscale.application.workload.Workload;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** One host's manager, a tick at a time. One thread calls it, and that thread owns all state. */
public final class Manager {
  /** A recommendation that took longer than this to arrive may have been overtaken. */
  private static final Duration FRESH = ofSeconds(4);

  private final ClusterSettings cluster;
  private final int workloads;
  private final Supervisor supervisor;
  private final CapacityMeter meter;
  private final Membership membership;
  private final ExclusiveLeases exclusive;
  private final Clock clock;
  private final EventSink events;
  private long sequence;
  private boolean leaving;

  public Manager(
      ClusterSettings cluster,
      List<Workload> workloads,
      Supervisor supervisor,
      CapacityMeter meter,
      Membership membership,
      Clock clock,
      EventSink events) {
    this.cluster = cluster;
    this.workloads = workloads.size();
    this.supervisor = supervisor;
    this.meter = meter;
    this.membership = membership;
    this.exclusive = new ExclusiveLeases(workloads, cluster, supervisor, events);
    this.clock = clock;
    this.events = events;
  }

  public void start() {
    events.accept(
        new Event.AutoscaleManagerStarted(
            cluster.clusterId(), identity().id(), identity().host(), workloads));
    supervisor.adopt();
  }

  /**
   * Tends the workers, reports, leads if it is this manager's turn, and reconciles.
   *
   * @throws RefusedException if the cluster has never admitted this manager and won't
   */
  public void tick() {
    supervisor.tend(clock.now());
    Instant now = clock.now();
    CapacityMeter.Measure host = meter.measure(supervisor.usage(now), supervisor.planned(), now);
    Map<String, PoolReport> pools = supervisor.report();
    Set<String> wanted = exclusive.wanted(pools);
    exclusive.releasing(wanted);
    Heartbeat heartbeat =
        new Heartbeat(
            membership.introduction(),
            sequence++,
            leaving,
            !leaving && !membership.standsAside(now),
            host.capacity(),
            host.load(),
            host.usableCores(),
            pools,
            supervisor.totalCeiling(),
            wanted);

    membership
        .exchange(heartbeat, now)
        .ifPresent(
            word -> {
              exclusive.answered(word.answer(), pools, now);
              if (!leaving && clock.now().isBefore(now.plus(FRESH))) {
                word.recommendation().ifPresent(supervisor::follow);
              }
            });
    supervisor.reconcile(host.capacity(), exclusive.barred(clock.now()), now);
    if (cluster.enabled()) {
      exclusive.arm();
    }
  }

  /** Asks every worker to stop. The next tick gives up the lease and this host's share. */
  public void drain() {
    if (!leaving) {
      leaving = true;
      supervisor.drainAll();
      events.accept(new Event.AutoscaleManagerDraining(identity().id(), supervisor.live()));
    }
  }

  public boolean drained() {
    return leaving && supervisor.live() == 0;
  }

  /** Leaves the cluster if drained. Otherwise workers and membership pass to a successor. */
  public void stop() {
    if (drained()) {
      membership.leave();
    }
    events.accept(new Event.AutoscaleManagerStopped(identity().id(), !drained()));
  }

  private ManagerIdentity identity() {
    return membership.introduction().identity();
  }
}
