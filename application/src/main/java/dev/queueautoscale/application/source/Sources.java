package dev.queueautoscale.application.source;

import static java.util.Objects.requireNonNull;

import java.util.Map;

/** The source of each connection, by name. */
public record Sources(Map<String, QueueSource> byConnection) {
  public QueueSource of(String connection) {
    return requireNonNull(byConnection.get(connection), connection);
  }
}
