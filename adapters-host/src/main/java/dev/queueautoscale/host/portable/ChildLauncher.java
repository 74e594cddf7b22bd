package dev.queueautoscale.host.portable;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.VirtualWorker;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.worker.WorkerLauncher.LaunchException;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.host.launch.OutputTail;
import dev.queueautoscale.host.launch.WorkerBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.UUID;

/**
 * Runs workers as plain children, with nothing but the JDK, so that the demo works on any system.
 * They can't be adopted or measured, and share the terminal's signals.
 */
public final class ChildLauncher implements WorkerLauncher {
  private final Path directory;
  private final Clock clock;

  public ChildLauncher(Path directory, Clock clock) {
    this.directory = directory;
    this.clock = clock;
  }

  @Override
  public WorkerProcess launch(Workload workload, String generation) throws LaunchException {
    Path file = directory.resolve(UUID.randomUUID() + ".log");
    Process process;
    try {
      process = WorkerBuilder.of(workload.command(), file).start();
    } catch (IOException e) {
      throw new LaunchException(String.valueOf(e.getMessage()));
    }
    OutputTail output = new OutputTail(() -> file, 0);
    return new VirtualWorker(workload, generation, process.pid(), clock) {
      /** Set just before the last read of its output, so that no line is lost. */
      private boolean ended;

      @Override
      protected void stop() {
        process.toHandle().destroy();
      }

      @Override
      protected OptionalInt exitCode() {
        return ended ? OptionalInt.of(process.exitValue()) : OptionalInt.empty();
      }

      @Override
      public List<String> newOutput() {
        ended = !process.isAlive();
        return output.read(ended);
      }

      @Override
      public void kill() {
        process.toHandle().destroyForcibly();
      }

      @Override
      public void forget() {
        file.toFile().delete();
      }
    };
  }
}
