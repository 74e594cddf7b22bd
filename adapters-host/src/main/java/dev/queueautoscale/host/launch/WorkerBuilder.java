package dev.queueautoscale.host.launch;

import dev.queueautoscale.application.workload.WorkerCommand;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Prepares a worker's process. */
public final class WorkerBuilder {
  private static final String OWN_VARIABLES = "QUEUE_AUTOSCALE_";

  private WorkerBuilder() {}

  /** Output goes to a file, never a pipe, which would kill the worker when the manager ends. */
  public static ProcessBuilder of(List<String> prefix, WorkerCommand command, Path output) {
    return of(prefix, command)
        .redirectOutput(ProcessBuilder.Redirect.appendTo(output.toFile()))
        .redirectErrorStream(true);
  }

  public static ProcessBuilder of(List<String> prefix, WorkerCommand command) {
    ProcessBuilder builder =
        new ProcessBuilder(
                Stream.concat(prefix.stream(), command.arguments().stream()).toArray(String[]::new))
            .directory(command.directory().toFile())
            .redirectInput(ProcessBuilder.Redirect.DISCARD.file());
    builder.environment().keySet().removeIf(name -> name.startsWith(OWN_VARIABLES));
    builder.environment().putAll(command.environment());
    return builder;
  }
}
