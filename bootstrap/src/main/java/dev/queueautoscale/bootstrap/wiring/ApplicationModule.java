package dev.queueautoscale.bootstrap.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Introduction;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.CapacityMeter;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.leader.Leader;
import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.application.manager.Manager;
import dev.queueautoscale.application.manager.Membership;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.Supervisor;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.bootstrap.config.Config;
import java.util.concurrent.Executor;

/** Wires the application. It asks for nothing but the config and the ports. */
public final class ApplicationModule extends AbstractModule {
  private final Config config;
  private final ClusterSettings cluster;

  public ApplicationModule(Config config) {
    this.config = config;
    this.cluster = config.cluster().settings();
  }

  @Provides
  @Singleton
  Introduction introduction(ManagerIdentity identity) {
    return new Introduction(identity, Version.current(), Fingerprints.of(config));
  }

  @Provides
  QueueWatcher watcher(Sources sources, Executor readers, EventSink events) {
    return new QueueWatcher(config.workloads(), sources, readers, events);
  }

  @Provides
  Membership membership(
      Introduction me,
      QueueWatcher watcher,
      SampleStores samples,
      CoordinationStore store,
      EventSink events) {
    return new Membership(
        cluster,
        me,
        store,
        new Leader(cluster, me, config.workloads(), watcher, samples, store, events),
        events);
  }

  @Provides
  @Singleton
  Manager manager(
      WorkerLauncher launcher,
      HostProbe probe,
      Membership membership,
      Clock clock,
      EventSink events) {
    return new Manager(
        cluster,
        config.workloads(),
        new Supervisor(config.workloads(), launcher, events),
        new CapacityMeter(probe, config.limits()),
        membership,
        clock,
        events);
  }

  @Provides
  @Singleton
  ControlLoop loop(Manager manager, Clock clock) {
    return new ControlLoop(manager, clock);
  }
}
