package dev.queueautoscale.application.event;

import java.util.concurrent.ThreadFactory;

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
}
