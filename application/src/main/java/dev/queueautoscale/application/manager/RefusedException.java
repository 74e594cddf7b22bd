package dev.queueautoscale.application.manager;

/** The cluster would not admit this manager. The message says how to mend that. */
public final class RefusedException extends RuntimeException {
  RefusedException(String message) {
    super(message);
  }
}
