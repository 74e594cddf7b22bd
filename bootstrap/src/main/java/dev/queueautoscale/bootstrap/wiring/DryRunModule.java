package dev.queueautoscale.bootstrap.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.VirtualWorker;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.host.state.HostIdentity;
import java.util.Optional;

/** Overrides every port that would change something: a dry run only reads. */
public final class DryRunModule extends AbstractModule {
  private final Optional<OutsideWorkers> beside;

  /** With {@code beside}, it is a trial beside another supervisor. */
  public DryRunModule(Optional<OutsideWorkers> beside) {
    this.beside = beside;
  }

  @Override
  protected void configure() {
    beside.ifPresent(
        outsideWorkers -> {
          bind(OutsideWorkers.class).toInstance(outsideWorkers);
          // The other supervisor's workers fill the room that ours would have.
          bind(HostProbe.class).toInstance(HostProbe.unlimited());
        });
  }

  @Provides
  @Singleton
  ManagerIdentity identity(Clock clock) {
    return new ManagerIdentity(
        "dry-run", HostIdentity.hostName(), "dry-run", clock.now().toEpochMilli());
  }

  @Provides
  @Singleton
  WorkerLauncher launcher(Clock clock) {
    return VirtualWorker.launcher(clock);
  }

  @Provides
  @Singleton
  CoordinationStore store(Clock clock) {
    return new InMemoryCoordinationStore(clock, ClusterTiming.DEFAULT, CheckpointStore.inMemory());
  }

  @Provides
  @Singleton
  ControlStore controls(Clock clock) {
    return ControlStore.inMemory(clock);
  }
}
