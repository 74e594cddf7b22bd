package dev.queueautoscale.application.manager;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.cluster.Capabilities;
import dev.queueautoscale.application.cluster.Heartbeat;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.CapacityMeter;
import dev.queueautoscale.application.leader.Leader;
import dev.queueautoscale.application.leader.Senses;
import dev.queueautoscale.application.plan.PoolReport;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.Supervisor;
import dev.queueautoscale.application.workload.RunnableWorkloads;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** One host's manager, a tick at a time. One thread calls it, and that thread owns all state. */
public final class Manager {
  /** A recommendation that took longer than this to arrive may have been overtaken. */
  private static final Duration FRESH = ofSeconds(4);

  private final ManagerConfig config;
  private final Supervisor supervisor;
  private final CapacityMeter meter;
  private final Membership membership;
  private final ExclusiveLeases exclusive;
  private final Clock clock;
  private final EventSink events;
  private final Capabilities spelledOut;
  private boolean likeTheLeader;
  private long sequence;
  private boolean leaving;

  public Manager(ManagerConfig config, Ports ports) {
    this.config = config;
    this.clock = ports.clock();
    this.events = ports.events();
    this.supervisor = new Supervisor(config.catalog(), ports.launcher(), config.secrets(), events);
    this.meter = new CapacityMeter(ports.probe(), config.limits());
    Senses senses =
        new Senses(
            new QueueWatcher(
                config.catalog().templates(), ports.sources(), ports.readers(), events),
            ports.samples(),
            ports.outsideWorkers());
    this.membership =
        new Membership(
            config.cluster(),
            config.me(),
            ports.store(),
            ports.controls(),
            new Leader(config, senses, ports.store(), ports.controls(), events),
            events);
    this.exclusive = new ExclusiveLeases(config.cluster(), supervisor, events);
    RunnableWorkloads runnable = config.catalog().runnable();
    this.spelledOut = new Capabilities(runnable.digest(), Optional.of(runnable));
  }

  public void start() {
    events.accept(
        new Event.AutoscaleManagerStarted(
            config.cluster().clusterId(),
            identity().id(),
            identity().host(),
            config.catalog().configured().size()));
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
    Map<String, PoolReport> pools = supervisor.takeReport();
    Set<String> wanted = exclusive.wanted(pools);
    exclusive.releasing(wanted);
    Heartbeat heartbeat =
        new Heartbeat(
            config.me(),
            sequence++,
            leaving,
            !leaving && !membership.standsAside(now),
            host.capacity(),
            host.load(),
            host.usableCores(),
            pools,
            supervisor.totalCeiling(),
            wanted,
            likeTheLeader ? new Capabilities(spelledOut.digest(), Optional.empty()) : spelledOut,
            supervisor.restart());
    membership
        .exchange(heartbeat, now)
        .ifPresent(
            word -> {
              exclusive.answered(word.answer(), pools, now);
              likeTheLeader =
                  word.recommendation()
                      .filter(given -> given.runnable().equals(spelledOut.digest()))
                      .isPresent();
              if (!leaving && clock.now().isBefore(now.plus(FRESH))) {
                word.recommendation().ifPresent(given -> supervisor.follow(given, clock.now()));
              }
            });
    supervisor.reconcile(host, exclusive.barred(clock.now()), now);
    if (config.cluster().enabled()) {
      exclusive.arm();
    }
  }

  /** Asks every worker to stop. The next tick gives up the lease and this host's share. */
  public void drain() {
    if (!leaving) {
      leaving = true;
      supervisor.drainAll(clock.now());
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
    return config.me().identity();
  }
}
