package dev.queueautoscale.sim.trace;

/** Jobs that can't be simulated. The message says how to get some that can. */
public final class TraceException extends RuntimeException {
  public TraceException(String message) {
    super(message);
  }
}
