package dev.queueautoscale.application.event;

import java.time.Duration;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** Threads that never keep the process from exiting. */
public final class DaemonThreads {
  private DaemonThreads() {}

  public static ThreadFactory named(String name) {
    return task -> {
      Thread thread = new Thread(task, name);
      thread.setDaemon(true);
      return thread;
    };
  }

  /** One thread, which drops a task and tells {@code full} once so many are waiting. */
  public static ExecutorService queue(String name, int mostWaiting, Runnable full) {
    var waiting = new LinkedBlockingQueue<Runnable>(mostWaiting);
    return new ThreadPoolExecutor(
        1, 1, 0, TimeUnit.SECONDS, waiting, named(name), (task, executor) -> full.run());
  }

  /** Lets an executor do what is queued, but waits no longer than {@code patience}. */
  public static void finish(ExecutorService executor, Duration patience) {
    executor.shutdown();
    try {
      executor.awaitTermination(patience.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
