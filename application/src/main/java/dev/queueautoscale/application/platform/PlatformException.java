package dev.queueautoscale.application.platform;

import java.time.Duration;

/** The message is for people. It holds no secret, and stays the same while its cause does. */
public final class PlatformException extends Exception {
  private final Duration retryAfter;

  public PlatformException(String message) {
    this(message, Duration.ZERO);
  }

  public PlatformException(String message, Duration retryAfter) {
    super(message);
    this.retryAfter = retryAfter;
  }

  /** How long the platform has asked to be left alone. */
  public Duration retryAfter() {
    return retryAfter;
  }
}
