package dev.queueautoscale.host.state;

/** Another process holds the host lock. */
public final class LockHeldException extends Exception {
  LockHeldException(String message) {
    super(message);
  }
}
