package dev.queueautoscale.application.workload;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * How to start and stop a worker.
 *
 * @param arguments the program and its arguments, never a shell line
 * @param environment added to the manager's own
 * @param plannedExitCodes those with which a worker ends by design, and has not crashed
 */
public record WorkerCommand(
    List<String> arguments,
    Path directory,
    Map<String, String> environment,
    StopPlan stopPlan,
    Set<Integer> plannedExitCodes) {
  /** A program that stops on SIGTERM, and has failed unless it exits with 0. */
  public WorkerCommand(List<String> arguments, Path directory, Map<String, String> environment) {
    this(arguments, directory, environment, StopPlan.TERM, Set.of(0));
  }

  public String program() {
    return arguments.get(0);
  }

  /** Arguments and variables may hold secrets. */
  @Override
  public String toString() {
    return program();
  }
}
