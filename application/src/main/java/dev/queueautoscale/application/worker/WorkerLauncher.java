package dev.queueautoscale.application.worker;

import dev.queueautoscale.application.workload.Workload;
import java.util.List;

/** Starts worker processes and keeps sight of them. */
public interface WorkerLauncher extends AutoCloseable {

  /** A worker could not be started. The message is for people, and holds no secret. */
  final class LaunchException extends Exception {
    public LaunchException(String message) {
      super(message);
    }
  }

  /** The {@code generation} is the id of the latest restart, which the worker is to remember. */
  WorkerProcess launch(Workload workload, String generation) throws LaunchException;

  /** The workers that an earlier manager left on this host, oldest first. */
  default List<WorkerProcess> adopt() {
    return List.of();
  }

  /** Brings every worker's state and usage up to date, in one pass over the host's processes. */
  default void refresh() {}

  /** Lets go of the workers without stopping them. */
  @Override
  default void close() {}
}
