package dev.queueautoscale.embedding;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.VirtualWorker;
import dev.queueautoscale.application.worker.WorkerLauncher;
import dev.queueautoscale.application.worker.WorkerProcess;
import dev.queueautoscale.application.workload.Workload;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;

/** Starts threads where the daemon would start processes. One that throws has crashed. */
record ThreadLauncher(Map<String, Autoscaler.JobLoop> loops, Clock clock)
    implements WorkerLauncher {
  @Override
  public WorkerProcess launch(Workload workload, String generation) {
    AtomicBoolean stopping = new AtomicBoolean();
    AtomicInteger exitCode = new AtomicInteger(1);
    Runnable work =
        () -> {
          try {
            requireNonNull(loops.get(workload.name())).run(stopping::get);
            exitCode.set(0);
          } catch (Exception e) {
            throw new IllegalStateException(e);
          }
        };
    Thread thread = new Thread(work, workload.name());
    thread.start();
    return new VirtualWorker(workload, generation, thread.getId(), clock) {
      @Override
      protected void stop() {
        stopping.set(true);
      }

      @Override
      protected OptionalInt exitCode() {
        return thread.isAlive() ? OptionalInt.empty() : OptionalInt.of(exitCode.get());
      }
    };
  }
}
