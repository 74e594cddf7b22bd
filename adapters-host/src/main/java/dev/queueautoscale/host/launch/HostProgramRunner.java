package dev.queueautoscale.host.launch;

import dev.queueautoscale.application.program.ProgramRunner;
import dev.queueautoscale.application.workload.WorkerCommand;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;

/** Runs programs as children of this process. It has no state, so any two are equal. */
public record HostProgramRunner() implements ProgramRunner {
  private static final int MOST_AT_ONCE = 16;

  @Override
  public List<Outcome> run(List<WorkerCommand> commands, Duration timeout) {
    long deadline = System.nanoTime() + timeout.toNanos();
    List<Outcome> outcomes = new ArrayList<>();
    for (int from = 0; from < commands.size(); from += MOST_AT_ONCE) {
      List<Optional<Process>> batch =
          commands.stream().skip(from).limit(MOST_AT_ONCE).map(HostProgramRunner::start).toList();
      for (Optional<Process> process : batch) {
        outcomes.add(process.isPresent() ? await(process.get(), deadline) : new Failed());
      }
    }
    return outcomes;
  }

  private static Optional<Process> start(WorkerCommand command) {
    ProcessBuilder builder =
        WorkerBuilder.of(command).redirectError(ProcessBuilder.Redirect.DISCARD);
    if (!command.program().contains("/")) {
      // Java would search its own PATH, and not the command's.
      Programs.find(command)
          .ifPresent(
              program ->
                  builder
                      .command()
                      .set(
                          builder.command().size() - command.arguments().size(),
                          program.toString()));
    }
    try {
      return Optional.of(builder.start());
    } catch (IOException e) {
      return Optional.empty();
    }
  }

  /** Nothing is read until it has exited, so the pipe's size bounds its output. */
  private static Outcome await(Process process, long deadline) {
    try (InputStream output = process.getInputStream()) {
      process
          .onExit()
          .completeOnTimeout(process, deadline - System.nanoTime(), TimeUnit.NANOSECONDS)
          .join();
      if (!process.isAlive()) {
        return new Exited(process.exitValue(), output.readAllBytes());
      }
      List<ProcessHandle> children = process.descendants().toList();
      process.toHandle().destroyForcibly();
      children.forEach(ProcessHandle::destroyForcibly);
      return new Killed();
    } catch (IOException e) {
      return new Failed();
    }
  }
}
