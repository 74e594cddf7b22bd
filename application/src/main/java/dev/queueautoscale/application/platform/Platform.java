package dev.queueautoscale.application.platform;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs workers for us, in fleets whose size can be set. Its methods may block, under deadlines of
 * their own. Fleets on equal platforms are read together.
 */
public interface Platform {
  /** Leaves out those that it does not have. */
  Map<String, FleetState> read(Set<String> fleets) throws PlatformException;

  /** Returns false, and changes nothing, if it can tell that the size is no longer {@code from}. */
  boolean resize(String fleet, int from, int to) throws PlatformException;

  /** Has the {@code marked} workers go first, where a fleet is {@link FleetState#markable}. */
  default void mark(Set<String> marked, Set<String> unmarked) throws PlatformException {}

  /** The least time between two readings. */
  Duration pace();

  /** Whether a reading and a change must not overlap. */
  default boolean oneCallAtATime() {
    return false;
  }

  /** How long a reading may take to show a new size. */
  default Duration lag() {
    return Duration.ZERO;
  }

  /** Asks what it would refuse to do for a fleet, or for any if the name is empty. */
  default List<Refusal> refusals(String fleet) throws PlatformException {
    return List.of();
  }

  /** A missing permission, without which a fleet can't be scaled if it is {@code needed}. */
  record Refusal(String text, boolean needed) {}
}
