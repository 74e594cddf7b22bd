package dev.queueautoscale.drivers.bullmq;

import dev.queueautoscale.application.workload.StopPlan;
import dev.queueautoscale.drivers.api.CommandCheck;
import dev.queueautoscale.drivers.api.WorkerType;
import java.nio.file.Path;
import java.util.List;

/** A BullMQ worker is the app's own script, so its command tells nothing about it. */
final class BullMqWorkers implements WorkerType {
  @Override
  public boolean isFramework() {
    return true;
  }

  @Override
  public StopPlan stopPlan() {
    return StopPlan.TERM.whileIdle();
  }

  @Override
  public void check(CommandCheck check) {
    check.warnIf(
        true,
        "BullMQ handles no signals: the worker must call worker.close() on SIGTERM, and workers.concurrency must match its own");
  }

  @Override
  public List<String> usualCommand(Path directory) {
    return List.of("node", "worker.js", "{queue}");
  }
}
