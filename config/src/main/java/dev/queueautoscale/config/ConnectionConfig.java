package dev.queueautoscale.config;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.api.Connection;

/**
 * One entry of {@code connections}. Two are equal if their sources would read alike.
 *
 * @param location of the {@code store}, asked for once so that a plugin can fail only then
 */
public record ConnectionConfig(String driver, String location, Connection store) {
  /** A new source, which connects when it is first used. */
  public QueueSource open() {
    return store.open();
  }
}
