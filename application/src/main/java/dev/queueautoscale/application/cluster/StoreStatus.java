package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import jakarta.inject.Inject;
import jakarta.inject.Singleton;

/** Says once when the coordination store can't be used, and once when it can again. */
@Singleton
public final class StoreStatus {
  private final EventSink events;
  private boolean lost;

  @Inject
  public StoreStatus(EventSink events) {
    this.events = events;
  }

  public void failed(String reason) {
    if (!lost) {
      lost = true;
      events.accept(new Event.CoordinationLost(reason));
    }
  }

  public void worked() {
    if (lost) {
      lost = false;
      events.accept(new Event.CoordinationRecovered());
    }
  }
}
