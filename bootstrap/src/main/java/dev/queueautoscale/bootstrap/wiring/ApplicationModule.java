package dev.queueautoscale.bootstrap.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Injector;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.cluster.ManagerInfo;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.manager.ControlLoop;
import dev.queueautoscale.application.manager.Manager;
import dev.queueautoscale.application.manager.Ports;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.config.Config;
import java.util.concurrent.Executor;

/** Wires the application. It asks for nothing but the config and the ports. */
public final class ApplicationModule extends AbstractModule {
  private final Config config;

  public ApplicationModule(Config config) {
    this.config = config;
  }

  @Provides
  @Singleton
  ManagerConfig config(ManagerIdentity identity) {
    return new ManagerConfig(
        config.cluster().settings(),
        new ManagerInfo(identity, Version.current(), config.fingerprint()),
        config.catalog(),
        config.limits(),
        config.secrets());
  }

  @Provides
  Ports ports(Injector bound) {
    return new Ports(
        bound.getInstance(Clock.class),
        bound.getInstance(Sources.class),
        bound.getInstance(Executor.class),
        bound.getInstance(CoordinationStore.class),
        bound.getInstance(ControlStore.class),
        bound.getInstance(SampleStores.class),
        bound.getInstance(WorkerLauncher.class),
        bound.getInstance(HostProbe.class),
        bound.getInstance(OutsideWorkers.class),
        bound.getInstance(EventSink.class));
  }

  @Provides
  @Singleton
  ControlLoop loop(ManagerConfig config, Ports ports) {
    return new ControlLoop(new Manager(config, ports), ports.clock());
  }
}
