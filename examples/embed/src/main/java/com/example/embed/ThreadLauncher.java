package com.example.embed;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.VirtualWorker;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.workload.Workload;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** Starts threads where the program would start processes. */
record ThreadLauncher(JobQueue queue, Clock clock) implements WorkerLauncher {
  @Override
  public WorkerProcess launch(Workload workload, String generation) {
    AtomicBoolean stopping = new AtomicBoolean();
    Thread thread = new Thread(() -> work(stopping), workload.name());
    thread.start();
    return new VirtualWorker(workload, generation, thread.getId(), clock) {
      @Override
      protected void stop() {
        stopping.set(true);
      }

      @Override
      protected boolean idle() {
        return !thread.isAlive();
      }
    };
  }

  private void work(AtomicBoolean stopping) {
    while (!stopping.get()) {
      queue.take().ifPresentOrElse(Runnable::run, () -> clock.sleep(Duration.ofMillis(20)));
    }
  }

  /** Threads don't outlive their manager. */
  @Override
  public List<WorkerProcess> adopt() {
    return List.of();
  }

  @Override
  public void refresh() {}

  @Override
  public void close() {}
}
