package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.workload.Workload;
import java.util.List;

/** Starts worker processes and keeps sight of them. */
public interface WorkerLauncher extends AutoCloseable {
  WorkerProcess launch(Workload workload) throws LaunchException;

  /** The workers that an earlier manager left on this host, oldest first. */
  List<WorkerProcess> adopt();

  /** Brings every worker's state and usage up to date, in one pass over the host's processes. */
  void refresh();

  /** Lets go of the workers without stopping them. */
  @Override
  void close();
}
