package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.event.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Repeats a task on a thread of its own, away from the loop. */
final class Periodic implements AutoCloseable {
  private final ScheduledExecutorService thread;

  @SuppressWarnings("FutureReturnValueIgnored") // it runs until the executor is shut down
  Periodic(String name, Duration pause, Runnable task) {
    thread = Executors.newSingleThreadScheduledExecutor(DaemonThreads.named(name));
    thread.scheduleWithFixedDelay(task, 0, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  @Override
  public void close() {
    thread.shutdown();
  }
}
