package dev.queueautoscale.application.remote;

import java.util.Set;

/** One write to a platform. */
sealed interface Change {
  record Resize(int from, int to) implements Change {}

  /** The size follows only once a reading has shown the marks, and their workers are still idle. */
  record Mark(Set<String> marked, Set<String> unmarked) implements Change {}
}
