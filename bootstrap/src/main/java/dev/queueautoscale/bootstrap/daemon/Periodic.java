package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.event.DaemonThreads;
import java.time.Duration;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/** Repeats a task on a thread of its own, away from the loop. */
final class Periodic implements AutoCloseable {
  private final ScheduledExecutorService thread;
  private final AtomicBoolean failed = new AtomicBoolean();

  @SuppressWarnings("FutureReturnValueIgnored") // it runs until the executor is shut down
  Periodic(String name, Duration pause, Runnable task) {
    thread = Executors.newSingleThreadScheduledExecutor(DaemonThreads.named(name));
    thread.scheduleWithFixedDelay(() -> runOnce(task), 0, pause.toMillis(), TimeUnit.MILLISECONDS);
  }

  private void runOnce(Runnable task) {
    try {
      task.run();
    } catch (RuntimeException e) {
      // The executor would silently end the repeats. A fault of ours gets its trace, once.
      if (!failed.getAndSet(true)) {
        Thread own = Thread.currentThread();
        own.getUncaughtExceptionHandler().uncaughtException(own, e);
      }
    }
  }

  @Override
  public void close() {
    thread.shutdown();
  }
}
