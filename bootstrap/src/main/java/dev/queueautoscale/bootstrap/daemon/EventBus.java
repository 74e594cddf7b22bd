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
    EventSink logged = options.dryRun() ? event -> logUnlessImagined(event, log) : log;
    sinks = Stream.concat(Stream.of(logged, counters, kept), options.observers().stream()).toList();
  }

  /** A dry run's workers are only counted, so there is nothing to wait for or to mend. */
  private static void logUnlessImagined(Event event, ConsoleLog log) {
    if (!(event instanceof Event.AutoscaleManagerDraining
        || event instanceof Event.WorkerTroubleFound
        || event instanceof Event.WorkerRecycled
        || event instanceof Event.WorkerSlowToStop
        || event instanceof Event.WorkerKilled
        || event instanceof Event.WorkerExited)) {
      log.accept(event);
    }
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
