package dev.queueautoscale.application.history;

/** The history can't be read or written. The message is a sentence for people. */
public final class HistoryException extends RuntimeException {
  public HistoryException(String message) {
    super(message);
  }
}
