package dev.queueautoscale.application.remote;

import java.util.Optional;

/**
 * How far a fleet may move towards its target now.
 *
 * @param why it goes no further
 */
record Step(int size, String why, Optional<Change> change) {
  static Step hold(int size, String why) {
    return new Step(size, why, Optional.empty());
  }

  static Step resize(int from, int to, String why) {
    return from == to
        ? hold(from, why)
        : new Step(to, why, Optional.of(new Change.Resize(from, to)));
  }
}
