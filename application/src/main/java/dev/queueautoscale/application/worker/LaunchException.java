package dev.queueautoscale.application.worker;

/** A worker could not be started. The message is for people, and holds no secret. */
public final class LaunchException extends Exception {
  public LaunchException(String message) {
    super(message);
  }
}
