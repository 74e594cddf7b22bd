package dev.queueautoscale.application.testing;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.worker.WorkerLauncher.LaunchException;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.workload.Workload;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A host's processes. They outlast any manager that is given this launcher. */
public final class FakeLauncher implements WorkerLauncher {
  final List<FakeWorker> workers = new ArrayList<>();
  private final Clock clock;

  /** How long any worker takes to exit once asked. */
  public Duration drainTime = Duration.ZERO;

  public boolean broken;
  public Consumer<FakeWorker> onLaunch = worker -> {};
  public int starts;
  public int stops;

  public FakeLauncher(Clock clock) {
    this.clock = clock;
  }

  public List<FakeWorker> alive() {
    return workers.stream().filter(FakeWorker::alive).toList();
  }

  public List<FakeWorker> alive(String workload) {
    return workers.stream()
        .filter(worker -> worker.alive() && worker.workload().equals(workload))
        .toList();
  }

  public List<FakeWorker> running(String workload) {
    return alive(workload).stream().filter(FakeWorker::running).toList();
  }

  @Override
  public WorkerProcess launch(Workload workload, String generation) throws LaunchException {
    if (broken) {
      throw new LaunchException("no such program");
    }
    FakeWorker worker = new FakeWorker(this, workload, generation, ++starts, clock);
    workers.add(worker);
    onLaunch.accept(worker);
    return worker;
  }

  @Override
  public List<WorkerProcess> adopt() {
    return List.copyOf(workers);
  }

  @Override
  public void refresh() {
    workers.forEach(FakeWorker::live);
  }

  @Override
  public void close() {}
}
