package dev.queueautoscale.host.portable;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.LaunchException;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.workload.Workload;
import dev.queueautoscale.host.launch.WorkerBuilder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/**
 * Runs workers as plain children, with nothing but the JDK, so that the demo works on any system.
 * They can't be adopted or measured, and share the terminal's signals.
 */
public final class ChildLauncher implements WorkerLauncher {
  private final Path directory;
  private final Clock clock;
  private final List<ChildWorker> workers = new ArrayList<>();

  public ChildLauncher(Path directory, Clock clock) {
    this.directory = directory;
    this.clock = clock;
  }

  @Override
  public WorkerProcess launch(Workload workload, String generation) throws LaunchException {
    Path output = directory.resolve(UUID.randomUUID() + ".log");
    try {
      ChildWorker worker =
          new ChildWorker(
              workload,
              generation,
              WorkerBuilder.of(List.of(), workload.command(), output).start(),
              output,
              clock);
      workers.add(worker);
      return worker;
    } catch (IOException e) {
      throw new LaunchException(String.valueOf(e.getMessage()));
    }
  }

  @Override
  public List<WorkerProcess> adopt() {
    return List.of();
  }

  @Override
  public void refresh() {
    workers.removeIf(ChildWorker::noteExit);
  }

  @Override
  public void close() {}
}
