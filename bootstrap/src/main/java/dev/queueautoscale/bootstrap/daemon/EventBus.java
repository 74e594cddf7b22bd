package dev.queueautoscale.bootstrap.daemon;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.bootstrap.output.ConsoleLog;
import dev.queueautoscale.host.state.KeptOutput;
import dev.queueautoscale.otel.counter.EventCounters;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;
import java.util.List;
import java.util.stream.Stream;

/**
 * Passes each event to the log, the kept output, the metrics, the run's observers and the config's
 * listeners.
 */
@Singleton
final class EventBus implements EventSink {
  private final List<EventSink> sinks;
  private volatile EventSink listeners = event -> {};

  @Inject
  EventBus(ConsoleLog log, EventCounters counters, KeptOutput kept, RunOptions options) {
    sinks = Stream.concat(Stream.of(log, counters, kept), options.observers().stream()).toList();
  }

  void sendTo(EventSink currentListeners) {
    listeners = currentListeners;
  }

  @Override
  public void accept(Event event) {
    sinks.forEach(sink -> sink.accept(event));
    listeners.accept(event);
  }
}
