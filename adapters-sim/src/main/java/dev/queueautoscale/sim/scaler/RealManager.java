package dev.queueautoscale.sim.scaler;

import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.cluster.ClusterSettings;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.Fingerprint;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.cluster.Introduction;
import dev.queueautoscale.application.cluster.ManagerIdentity;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.CapacityMeter;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.leader.Leader;
import dev.queueautoscale.application.manager.Manager;
import dev.queueautoscale.application.manager.Membership;
import dev.queueautoscale.application.samples.SampleStore;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.application.source.QueueWatcher;
import dev.queueautoscale.application.source.Sighting;
import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.application.worker.Supervisor;
import dev.queueautoscale.application.workload.WorkerCommand;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.HostLimits;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.sim.world.View;
import dev.queueautoscale.sim.world.World;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;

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
    ClusterSettings cluster =
        new ClusterSettings("sim", false, ClusterTiming.DEFAULT, OptionalInt.empty());
    Introduction me =
        new Introduction(
            new ManagerIdentity("sim", "sim", "sim", 1), "sim", new Fingerprint(Map.of(), ""));
    CoordinationStore store =
        new InMemoryCoordinationStore(world, cluster.timing(), CheckpointStore.inMemory());
    QueueWatcher watcher =
        new QueueWatcher(
            workloads, new Sources(Map.of("sim", source(world, view))), Runnable::run, events);
    Leader leader =
        new Leader(
            cluster,
            me,
            workloads,
            watcher,
            new SampleStores(SampleStore.inMemory(), SampleStore.inMemory()),
            store,
            events);
    manager =
        new Manager(
            cluster,
            workloads,
            new Supervisor(workloads, new SimLauncher(world), events),
            new CapacityMeter(HostProbe.unlimited(), HostLimits.DEFAULT),
            new Membership(cluster, me, store, leader, events),
            world,
            events);
    manager.start();
  }

  @Override
  public void tick() {
    manager.tick();
  }

  private static QueueSource source(World world, View view) {
    return new QueueSource() {
      @Override
      public Map<String, Sighting> read(List<String> queues, Instant now) {
        return Map.of(QUEUE, new Sighting.Seen(world.read(view)));
      }

      @Override
      public void close() {}
    };
  }
}
