package dev.queueautoscale.bootstrap.wiring;

import com.google.inject.AbstractModule;
import com.google.inject.Provides;
import com.google.inject.Singleton;
import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.PretendLauncher;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.host.state.Seat;

/** Overrides every port that would change something: a dry run only reads. */
public final class DryRunModule extends AbstractModule {
  @Override
  protected void configure() {
    bind(ManagerIdentity.class)
        .toInstance(new ManagerIdentity("dry-run", Seat.hostName(), "dry-run", 1));
  }

  @Provides
  @Singleton
  WorkerLauncher launcher(Clock clock) {
    return new PretendLauncher(clock);
  }

  @Provides
  @Singleton
  CoordinationStore store(Clock clock) {
    return new InMemoryCoordinationStore(clock, ClusterTiming.DEFAULT, CheckpointStore.inMemory());
  }
}
