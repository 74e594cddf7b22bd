package dev.queueautoscale.sim.scaler;

import dev.queueautoscale.application.worker.VirtualWorker;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.sim.world.SimWorker;
import dev.queueautoscale.sim.world.World;
import java.util.List;

/** Starts the manager's workers in a simulated world. */
final class SimLauncher implements WorkerLauncher {
  private final World world;

  SimLauncher(World world) {
    this.world = world;
  }

  @Override
  public WorkerProcess launch(Workload workload, String generation) {
    SimWorker worker = world.start();
    return new VirtualWorker(workload, generation, worker.id(), world) {
      @Override
      protected void stop() {
        world.stop(worker);
      }

      @Override
      protected boolean idle() {
        return worker.goneAt() <= world.seconds();
      }
    };
  }

  @Override
  public List<WorkerProcess> adopt() {
    return List.of();
  }

  @Override
  public void refresh() {}

  @Override
  public void close() {}
}
