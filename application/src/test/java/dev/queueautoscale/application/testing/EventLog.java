package dev.queueautoscale.application.testing;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Remembers events. */
public final class EventLog implements EventSink {
  private final List<Event> events = Collections.synchronizedList(new ArrayList<>());

  @Override
  public void accept(Event event) {
    events.add(event);
  }

  public List<Event> all() {
    return List.copyOf(events);
  }

  public <E extends Event> List<E> of(Class<E> type) {
    return all().stream().filter(type::isInstance).map(type::cast).toList();
  }
}
