package dev.queueautoscale.drivers.api;

import dev.queueautoscale.application.source.QueueSource;
import java.util.Collection;
import java.util.List;
import java.util.Optional;

/**
 * Where a connection's queues are. It is a value: a reload keeps the source of an equal connection,
 * with all that it remembers.
 */
public interface Connection {
  /**
   * The same on every host that reads the same jobs, and in every release, since managers whose
   * locations differ refuse each other. It holds no secret.
   */
  String location();

  /** A new source, which connects when it is first used. */
  QueueSource open();

  /** What {@code check} shows. */
  default String description() {
    return location();
  }

  /** Whether its source can {@linkplain QueueSource#discover discover} queues. */
  default boolean listsQueues() {
    return false;
  }

  /** The key that would let it, if there is one. */
  default Optional<String> keyToListQueues() {
    return Optional.empty();
  }

  /** Names whatever in a command is at odds with this connection's keys. */
  default void check(CommandCheck check) {}

  /** Those that its keys may have, if it is in Redis. */
  default List<String> prefixes() {
    return List.of();
  }

  /** Looks through the store for what a queue that seems empty may have been meant to be. */
  default NearMatches nearMatches(
      String ownDriver, Collection<Driver> drivers, NearMatches.Effort effort) {
    return NearMatches.NONE;
  }
}
