package dev.queueautoscale.bootstrap.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import dev.queueautoscale.application.alert.AlertLedger;
import dev.queueautoscale.application.alert.InMemoryAlertLedger;
import dev.queueautoscale.application.api.ClusterApi;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.control.RestoringControlStore;
import dev.queueautoscale.application.event.DaemonThreads;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.fleet.Fleet;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.samples.SampleStore;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.LocalFleet;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.config.AppHome;
import dev.queueautoscale.config.ClusterConfig;
import dev.queueautoscale.host.load.LinuxHostProbe;
import dev.queueautoscale.host.session.Guard;
import dev.queueautoscale.host.session.SessionLauncher;
import dev.queueautoscale.host.session.Sessions;
import dev.queueautoscale.host.state.FileCheckpointStore;
import dev.queueautoscale.host.state.HostIdentity;
import dev.queueautoscale.host.state.HostLock;
import dev.queueautoscale.host.state.StateDirectory;
import dev.queueautoscale.host.time.SystemClock;
import dev.queueautoscale.host.time.WallClock;
import dev.queueautoscale.redis.coordination.RedisAlertLedger;
import dev.queueautoscale.redis.coordination.RedisSampleStore;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;

/** Binds the ports to the real adapters. Whatever it opens is closed with {@code resources}. */
public final class PortsModule extends AbstractModule {
  private final AppHome home;
  private final ClusterConfig cluster;
  private final boolean clustered;
  private final Closeables resources;

  public PortsModule(AppHome home, ClusterConfig cluster, Closeables resources) {
    this.home = home;
    this.cluster = cluster;
    this.clustered = cluster.settings().enabled();
    this.resources = resources;
  }

  @Override
  protected void configure() {
    bind(StateDirectory.class).toInstance(home.state());
    bind(Clock.class).toInstance(new SystemClock());
    bind(Fleet.class).to(LocalFleet.class);
    bind(OutsideWorkers.class).toInstance(OutsideWorkers.NONE);
    // Each connection and each fleet has at most one call under way.
    bind(Executor.class).toInstance(Executors.newCachedThreadPool(DaemonThreads.named("source")));
  }

  @Provides
  @Singleton
  ManagerIdentity identity(HostLock lock) throws IOException {
    return HostIdentity.take(lock, HostIdentity.hostName(), cluster.managerId());
  }

  @Provides
  @Singleton
  CoordinationStore store() {
    if (clustered) {
      return resources.add(cluster.sharedStore());
    }
    var checkpoints = new FileCheckpointStore(home.state());
    return new InMemoryCoordinationStore(new WallClock(), cluster.settings().timing(), checkpoints);
  }

  @Provides
  @Singleton
  ControlStore controls(EventSink events) {
    return resources.add(new RestoringControlStore(cluster.controls(home.state(), events)));
  }

  @Provides
  @Singleton
  AlertLedger ledger(Clock clock) {
    return resources.add(
        clustered
            ? new RedisAlertLedger(cluster.redis().orElseThrow(), home.app())
            : new InMemoryAlertLedger(clock));
  }

  /** Readers get a connection of their own, so that they can't hold the loop up. */
  @Provides
  @Singleton
  ClusterApi api(CoordinationStore store) {
    return new ClusterApi(clustered ? resources.add(cluster.sharedStore()) : store);
  }

  @Provides
  @Singleton
  SampleStores samples() {
    return resources.add(
        new SampleStores(
            sampleStore(cluster.pickupTimes(), "pickups"),
            sampleStore(cluster.spawnLatency(), "spawns")));
  }

  private SampleStore sampleStore(ClusterConfig.Backend backend, String kind) {
    if (backend == ClusterConfig.Backend.NULL) {
      return SampleStore.off();
    }
    return backend == ClusterConfig.Backend.REDIS || clustered
        ? new RedisSampleStore(cluster.redis().orElseThrow(), home.app(), kind)
        : SampleStore.inMemory();
  }

  @Provides
  @Singleton
  WorkerLauncher launcher(Clock clock) throws IOException {
    Sessions sessions;
    try {
      sessions = Sessions.find();
    } catch (IOException e) {
      // Only a config without local workers gets this far, though a reload may add some.
      return (workload, generation) -> {
        throw new WorkerLauncher.LaunchException(String.valueOf(e.getMessage()));
      };
    }
    Guard guard = new Guard(sessions, OwnCommand.of("guard", home.state().path().toString()));
    return resources.add(new SessionLauncher(home.state(), sessions, Optional.of(guard), clock));
  }

  @Provides
  @Singleton
  HostProbe probe(Clock clock) {
    return new LinuxHostProbe(Path.of("/"), clock);
  }
}
