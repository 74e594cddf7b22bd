package dev.queueautoscale.application.event;

import static java.time.Duration.ofSeconds;

import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;

/** Gives a listener a thread and a bounded queue, so that it can't stall or break the loop. */
public final class IsolatedListener implements EventSink, AutoCloseable {
  static final int MOST_QUEUED = 10_000;
  private static final Duration LAST_CALL = ofSeconds(2);

  private final EventSink listener;
  private final EventSink log;
  private final ExecutorService thread;
  private final Set<String> reported = ConcurrentHashMap.newKeySet();

  /** Each kind of trouble with the listener goes to {@code log} once, from either thread. */
  public IsolatedListener(EventSink listener, EventSink log) {
    this.listener = listener;
    this.log = log;
    this.thread =
        DaemonThreads.queue(
            "listener", MOST_QUEUED, () -> report("can't keep up, and is missing events"));
  }

  /** Workers' output is left out: it is for the operator, and would crowd out all else. */
  @Override
  public void accept(Event event) {
    if (!(event instanceof Event.WorkerOutput)) {
      thread.execute(() -> deliver(event));
    }
  }

  /** Waits a moment for the last events to be heard. */
  @Override
  public void close() {
    DaemonThreads.finish(thread, LAST_CALL);
    // One that hangs would otherwise keep its thread and its queue through every reload.
    thread.shutdownNow();
  }

  private void deliver(Event event) {
    try {
      listener.accept(event);
    } catch (Throwable e) {
      report("threw " + e.getClass().getName() + " on " + event.getClass().getSimpleName());
    }
  }

  private void report(String trouble) {
    if (reported.add(trouble)) {
      log.accept(new Event.ListenerFailed(listener.getClass().getName(), trouble));
    }
  }
}
