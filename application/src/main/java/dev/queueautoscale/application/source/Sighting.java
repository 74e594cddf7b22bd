package dev.queueautoscale.application.source;

import dev.queueautoscale.domain.observation.QueueReading;

/** The outcome of trying to read one queue. */
public sealed interface Sighting {
  /** The queue was read. */
  record Seen(QueueReading reading) implements Sighting {}

  /** It was not. The reason is shown to people, so it must hold no secret. */
  record Blind(String reason) implements Sighting {}
}
