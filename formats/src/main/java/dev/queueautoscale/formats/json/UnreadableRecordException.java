package dev.queueautoscale.formats.json;

/**
 * A stored record can't be used. The message completes a sentence about it, and quotes none of it.
 */
public final class UnreadableRecordException extends Exception {
  private final boolean laterRelease;

  UnreadableRecordException(boolean laterRelease) {
    super(laterRelease ? "was written by a later release; upgrade this manager" : "is damaged");
    this.laterRelease = laterRelease;
  }

  /** Whether it is whole, as far as is known, and so must be left as it is. */
  public boolean laterRelease() {
    return laterRelease;
  }
}
