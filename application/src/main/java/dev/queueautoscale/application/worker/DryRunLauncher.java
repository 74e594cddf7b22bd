package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.workload.Workload;

/** The launcher of a dry run: its workers exist only as counts. */
public final class DryRunLauncher implements WorkerLauncher {
  private final Clock clock;

  public DryRunLauncher(Clock clock) {
    this.clock = clock;
  }

  @Override
  public WorkerProcess launch(Workload workload, String generation) {
    return new VirtualWorker(workload, generation, 0, clock);
  }
}
