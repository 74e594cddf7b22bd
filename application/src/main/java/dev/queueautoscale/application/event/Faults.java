package dev.queueautoscale.application.event;

import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.Executors;
import java.util.stream.Stream;

/** Keeps a fault in one workload, plugin or record from ending the loop, and reports each once. */
@Singleton
public final class Faults {
  private static final int MOST_REPORTED = 1000;

  private final EventSink events;
  private final Set<Event> reported = new HashSet<>();

  @Inject
  public Faults(EventSink events) {
    this.events = events;
  }

  /** The workload is empty for a step that serves all. */
  public void contain(String workload, String step, Runnable action) {
    attempt(workload, step, Executors.callable(action, true));
  }

  /** The step's result, or nothing if it failed. */
  public <T> Optional<T> attempt(String workload, String step, Callable<T> action) {
    try {
      return Optional.of(action.call());
    } catch (Throwable e) {
      // The exception's message is left out, since a library's may quote a URL.
      String where =
          Stream.of(e.getStackTrace()).findFirst().map(frame -> " at " + frame).orElse("");
      Event event =
          new Event.FaultContained(
              workload, step + " failed with " + e.getClass().getName() + where);
      if (reported.size() < MOST_REPORTED && reported.add(event)) {
        events.accept(event);
      }
      return Optional.empty();
    }
  }
}
