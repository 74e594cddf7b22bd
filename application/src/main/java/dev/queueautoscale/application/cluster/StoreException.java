package dev.queueautoscale.application.cluster;

/** A store could not be reached or read. A write that ends in this may still have happened. */
public final class StoreException extends RuntimeException {
  public StoreException(String message) {
    super(message);
  }
}
