package dev.queueautoscale.sim.scaler;

import dev.queueautoscale.application.cluster.ManagerConfig;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.manager.Manager;
import dev.queueautoscale.application.manager.Ports;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.ReadResult;
import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.World;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The product's own manager, on a simulated host with no limits. */
public final class RealManager implements Scaler {
  private static final String QUEUE = "jobs";

  private final Manager manager;

  public RealManager(World world, WorkloadSettings settings, View view, EventSink events) {
    List<Workload> workloads =
        List.of(
            new Workload(
                QUEUE,
                Workload.Kind.QUEUE,
                "sim",
                "sim",
                List.of(QUEUE),
                settings,
                new WorkerCommand(List.of("sim"), Path.of(""), Map.of())));
    manager =
        new Manager(
            ManagerConfig.alone("sim", workloads),
            Ports.inMemory(
                world,
                new Sources(Map.of("sim", source(world, view))),
                Runnable::run,
                new SimLauncher(world),
                events));
    manager.start();
  }

  @Override
  public void tick() {
    manager.tick();
  }

  private static QueueSource source(World world, View view) {
    return new QueueSource() {
      @Override
      public Map<String, ReadResult> read(List<String> queues, Instant now) {
        return Map.of(QUEUE, new ReadResult.Seen(world.read(view)));
      }

      @Override
      public void close() {}
    };
  }
}
