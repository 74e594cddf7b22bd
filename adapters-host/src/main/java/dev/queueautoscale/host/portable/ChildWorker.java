package dev.queueautoscale.host.portable;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.worker.WorkerState;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.domain.capacity.Resources;
import dev.queueautoscale.host.launch.OutputTail;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** A worker as one child process. */
final class ChildWorker implements WorkerProcess {
  private final Workload workload;
  private final String generation;
  private final Process process;
  private final Path outputFile;
  private final OutputTail output;
  private final Clock clock;
  private final Instant startedAt;
  private WorkerState state = new WorkerState.Running();

  ChildWorker(Workload workload, String generation, Process process, Path outputFile, Clock clock) {
    this.generation = generation;
    this.workload = workload;
    this.process = process;
    this.outputFile = outputFile;
    this.output = new OutputTail(() -> outputFile, 0);
    this.clock = clock;
    this.startedAt = clock.now();
  }

  /** Returns whether it is gone. */
  boolean noteExit() {
    if (!process.isAlive()) {
      state =
          new WorkerState.Gone(
              OptionalInt.of(process.exitValue()), state instanceof WorkerState.Draining);
    }
    return state instanceof WorkerState.Gone;
  }

  @Override
  public long pid() {
    return process.pid();
  }

  @Override
  public String workload() {
    return workload.name();
  }

  @Override
  public Instant startedAt() {
    return startedAt;
  }

  @Override
  public String generation() {
    return generation;
  }

  @Override
  public Duration shutdownTimeout() {
    return workload.settings().workers().shutdownTimeout();
  }

  @Override
  public WorkerState state() {
    return state;
  }

  @Override
  public Optional<Resources> usage() {
    return Optional.empty();
  }

  @Override
  public List<String> newOutput() {
    return output.read(state instanceof WorkerState.Gone);
  }

  @Override
  public void askToStop() {
    if (state instanceof WorkerState.Running) {
      state = new WorkerState.Draining(clock.now(), true);
      process.toHandle().destroy();
    }
  }

  @Override
  public void stopAt(Instant deadline) {
    throw new UnsupportedOperationException(
        "a plain child has no guard, so it can't be an exclusive worker in a cluster");
  }

  @Override
  public void kill() {
    process.toHandle().destroyForcibly();
  }

  @Override
  public void forget() {
    try {
      Files.deleteIfExists(outputFile);
    } catch (IOException e) {
      // It goes with its directory.
    }
  }
}
