package dev.queueautoscale.application.workload;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/**
 * How to start a worker.
 *
 * @param arguments the program and its arguments, never a shell line
 * @param environment added to the manager's own
 */
public record WorkerCommand(
    List<String> arguments, Path directory, Map<String, String> environment, StopSequence stop) {
  public String program() {
    return arguments.get(0);
  }

  /** Arguments and variables may hold secrets. */
  @Override
  public String toString() {
    return program();
  }
}
