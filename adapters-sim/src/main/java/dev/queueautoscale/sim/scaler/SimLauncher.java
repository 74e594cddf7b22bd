package dev.queueautoscale.sim.scaler;

import dev.queueautoscale.application.worker.VirtualWorker;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.sim.world.SimWorker;
import dev.queueautoscale.sim.world.World;
import java.util.OptionalInt;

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
      protected OptionalInt exitCode() {
        return worker.gone() ? OptionalInt.of(0) : OptionalInt.empty();
      }
    };
  }
}
