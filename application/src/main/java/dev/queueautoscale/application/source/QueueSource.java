package dev.queueautoscale.application.source;

import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Reads the queues of one connection. It never changes them. */
public interface QueueSource extends AutoCloseable {
  /**
   * Gives an answer for every queue, and reports failure as {@link Sighting.Blind}. It may block,
   * and is called by one thread at a time.
   */
  Map<String, Sighting> read(List<String> queues, Instant now);

  @Override
  void close();
}
