package dev.queueautoscale.config;

import dev.queueautoscale.application.source.QueueSource;
import dev.queueautoscale.drivers.api.Connection;
import dev.queueautoscale.drivers.api.Driver;
import dev.queueautoscale.drivers.api.NearMatches;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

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

  /** Where the store has no search of its own, the open {@code source} lists its queues. */
  public NearMatches nearMatches(
      QueueSource source, Collection<Driver> drivers, NearMatches.Effort effort, Instant now) {
    NearMatches near = store.nearMatches(driver, drivers, effort);
    return near.equals(NearMatches.NONE) && store.listsQueues()
        ? NearMatches.among(driver, source.discover(List.of("*"), now).queues())
        : near;
  }
}
