package dev.queueautoscale.bootstrap.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import dev.queueautoscale.application.alert.AlertLedger;
import dev.queueautoscale.application.alert.InMemoryAlertLedger;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.RestoringControlStore;
import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.config.Config;
import dev.queueautoscale.host.load.LinuxHostProbe;
import dev.queueautoscale.host.session.Guard;
import dev.queueautoscale.host.session.SessionLauncher;
import dev.queueautoscale.host.session.Sessions;
import dev.queueautoscale.host.state.FileCheckpointStore;
import dev.queueautoscale.host.state.HostIdentity;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.time.SystemClock;
import dev.queueautoscale.host.time.WallClock;
import dev.queueautoscale.redis.coordination.RedisAlertLedger;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Binds the ports to the real adapters. Whatever it opens is closed with {@code resources}. */
public final class PortsModule extends AbstractModule {
  private final Config config;
  private final EventSink events;
  private final Closeables resources;

  public PortsModule(Config config, EventSink events, Closeables resources) {
    this.config = config;
    this.events = events;
    this.resources = resources;
  }

  @Override
  protected void configure() {
    bind(Clock.class).to(SystemClock.class).in(Singleton.class);
    bind(EventSink.class).toInstance(events);
    bind(OutsideWorkers.class).toInstance(OutsideWorkers.NONE);
  }

  /** Only the holder of the host lock may ask for this. */
  @Provides
  @Singleton
  ManagerIdentity identity() throws IOException {
    return HostIdentity.take(
        config.home().state(), HostIdentity.hostName(), config.cluster().managerId());
  }

  @Provides
  @Singleton
  Sources sources() {
    return resources.add(Adapters.sources(config));
  }

  /** A thread per connection at most, since each has one read under way. */
  @Provides
  @Singleton
  Executor readers() {
    return Executors.newCachedThreadPool(DaemonThreads.named("source"));
  }

  @Provides
  @Singleton
  CoordinationStore store() {
    ClusterSettings cluster = config.cluster().settings();
    return resources.add(
        cluster.enabled()
            ? Adapters.sharedStore(config.cluster())
            : new InMemoryCoordinationStore(
                new WallClock(), cluster.timing(), new FileCheckpointStore(config.home().state())));
  }

  @Provides
  @Singleton
  ControlStore controls() {
    return resources.add(
        new RestoringControlStore(Adapters.controls(config.home(), config.cluster())));
  }

  @Provides
  @Singleton
  AlertLedger ledger(Clock clock) {
    return resources.add(
        config.cluster().settings().enabled()
            ? new RedisAlertLedger(config.cluster().redis().orElseThrow(), config.home().app())
            : new InMemoryAlertLedger(clock));
  }

  /** Readers get a connection of their own, so that they can't hold the loop up. */
  @Provides
  @Singleton
  ClusterApi api(CoordinationStore store) {
    return new ClusterApi(
        config.cluster().settings().enabled()
            ? resources.add(Adapters.sharedStore(config.cluster()))
            : store);
  }

  @Provides
  @Singleton
  SampleStores samples() {
    return resources.add(Adapters.samples(config.cluster()));
  }

  @Provides
  @Singleton
  WorkerLauncher launcher(Clock clock) throws IOException {
    Sessions sessions = Sessions.find();
    StateDirectory state = config.home().state();
    return resources.add(
        new SessionLauncher(
            state,
            sessions,
            Optional.of(new Guard(sessions, OwnCommand.of("guard", state.path().toString()))),
            clock));
  }

  @Provides
  @Singleton
  HostProbe probe(Clock clock) {
    return new LinuxHostProbe(Path.of("/"), clock);
  }
}
