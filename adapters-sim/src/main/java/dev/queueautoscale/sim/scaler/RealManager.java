package dev.queueautoscale.sim.scaler;

import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.manager.Manager;
import dev.queueautoscale.application.manager.ManualWiring;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.SharingSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.World;
import java.util.List;
import java.util.Map;

/** The product's own manager, on a simulated host with no limits. */
public final class RealManager implements Scaler {
  private static final String QUEUE = "jobs";

  private final Manager manager;

  public RealManager(World world, WorkloadSettings settings, View view, EventSink events) {
    // The one host stands for any number, of any kind.
    WorkloadSettings anywhere = settings.withSharing(SharingSettings.DEFAULT);
    List<Workload> workloads = List.of(Workload.inProcess(QUEUE, "sim", anywhere));
    QueueSource source = (queues, now) -> Map.of(QUEUE, new ReadResult.Seen(world.read(view)));
    ManagerConfig config = ManagerConfig.alone("sim", workloads, Map.of(QUEUE, source));
    manager =
        ManualWiring.standalone(config, new SimLauncher(world), world, Runnable::run, events)
            .manager();
    manager.start();
  }

  @Override
  public void tick() {
    manager.tick();
  }
}
