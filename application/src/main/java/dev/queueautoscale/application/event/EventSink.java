package dev.queueautoscale.application.event;

/** Hears what the manager does. It is called on the loop's thread, so it must not block. */
@FunctionalInterface
public interface EventSink {
  void accept(Event event);
}
