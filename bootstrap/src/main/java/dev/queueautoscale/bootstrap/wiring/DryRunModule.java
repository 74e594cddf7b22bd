package dev.queueautoscale.bootstrap.wiring;

import com.google.inject.Binder;
import com.google.inject.Module;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.VirtualWorker;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.host.state.HostIdentity;
import java.util.Optional;

/**
 * Overrides every port that would change something: a dry run only reads.
 *
 * @param store one that no other manager shares
 * @param beside present in a trial beside another supervisor
 */
public record DryRunModule(Clock clock, CoordinationStore store, Optional<OutsideWorkers> beside)
    implements Module {
  @Override
  public void configure(Binder binder) {
    long incarnation = clock.now().toEpochMilli();
    var me = new ManagerIdentity("dry-run", HostIdentity.hostName(), "dry-run", incarnation);
    binder.bind(Clock.class).toInstance(clock);
    binder.bind(ManagerIdentity.class).toInstance(me);
    binder.bind(WorkerLauncher.class).toInstance(VirtualWorker.launcher(clock));
    binder.bind(CoordinationStore.class).toInstance(store);
    binder.bind(ControlStore.class).toInstance(ControlStore.inMemory(clock));
    if (beside.isPresent()) {
      binder.bind(OutsideWorkers.class).toInstance(beside.get());
      // The other supervisor's workers fill the room that ours would have.
      binder.bind(HostProbe.class).toInstance(HostProbe.unlimited());
    }
  }
}
