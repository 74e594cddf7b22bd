package dev.queueautoscale.application.manager;

import dev.queueautoscale.application.cluster.CheckpointStore;
import dev.queueautoscale.application.cluster.ClusterTiming;
import dev.queueautoscale.application.cluster.CoordinationStore;
import dev.queueautoscale.application.cluster.InMemoryCoordinationStore;
import dev.queueautoscale.application.control.ControlStore;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.host.HostProbe;
import dev.queueautoscale.application.samples.SampleStore;
import dev.queueautoscale.application.samples.SampleStores;
import dev.queueautoscale.application.source.OutsideWorkers;
import dev.queueautoscale.application.source.Sources;
import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerLauncher;
import java.util.concurrent.Executor;

/**
 * Everything outside the application that a manager uses.
 *
 * @param readers runs the reads of the sources, off the loop's thread
 */
public record Ports(
    Clock clock,
    Sources sources,
    Executor readers,
    CoordinationStore store,
    ControlStore controls,
    SampleStores samples,
    WorkerLauncher launcher,
    HostProbe probe,
    OutsideWorkers outsideWorkers,
    EventSink events) {
  /** For one host that keeps nothing between runs and has no limits. */
  public static Ports inMemory(
      Clock clock, Sources sources, Executor readers, WorkerLauncher launcher, EventSink events) {
    return new Ports(
        clock,
        sources,
        readers,
        new InMemoryCoordinationStore(clock, ClusterTiming.DEFAULT, CheckpointStore.inMemory()),
        ControlStore.inMemory(clock),
        new SampleStores(SampleStore.inMemory(), SampleStore.inMemory()),
        launcher,
        HostProbe.unlimited(),
        OutsideWorkers.NONE,
        events);
  }
}
