package dev.queueautoscale.application.manager;

import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.CurrentConfig;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.cluster.StoreStatus;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.event.Faults;
import dev.queueautoscale.application.fleet.Fleet;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.leader.Leader;
import dev.queueautoscale.application.leader.LeaderTerm;
import dev.queueautoscale.application.leader.Observer;
import dev.queueautoscale.application.samples.SampleStore;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.LocalFleet;
import dev.queueautoscale.application.worker.WorkerLauncher;
import jakarta.inject.Provider;
import java.util.concurrent.Executor;

/** Puts a manager together without an injector, for simulations, the demo and embedding. */
public final class ManualWiring {
  /** A manager, and the way to read what it publishes. */
  public record Standalone(Manager manager, ClusterApi api) {}

  private ManualWiring() {}

  /** For one host that keeps nothing between runs and has no limits. */
  public static Standalone standalone(
      ManagerConfig config,
      WorkerLauncher launcher,
      Clock clock,
      Executor readers,
      EventSink events) {
    CurrentConfig current = new CurrentConfig();
    current.set(config);
    CoordinationStore store =
        new InMemoryCoordinationStore(clock, config.cluster().timing(), CheckpointStore.inMemory());
    Fleet fleet =
        new LocalFleet(current, launcher, HostProbe.unlimited(), new Faults(events), events);
    Observer observer =
        new Observer(
            new QueueWatcher(readers, events),
            new SampleStores(SampleStore.inMemory(), SampleStore.inMemory()),
            OutsideWorkers.NONE,
            new Faults(events),
            events);
    return new Standalone(
        manager(current, fleet, observer, store, ControlStore.inMemory(clock), clock, events),
        new ClusterApi(store));
  }

  public static Manager manager(
      CurrentConfig config,
      Fleet fleet,
      Observer observer,
      CoordinationStore store,
      ControlStore controls,
      Clock clock,
      EventSink events) {
    Faults faults = new Faults(events);
    StoreStatus status = new StoreStatus(events);
    Provider<LeaderTerm> terms =
        () -> new LeaderTerm(config, observer, store, controls, Runnable::run, faults, events);
    Leader leader = new Leader(terms, observer, controls, status, faults);
    Membership membership = new Membership(config, store, status, faults, events);
    return new Manager(config, fleet, membership, leader, clock, events);
  }
}
