package dev.queueautoscale.config;

import dev.queueautoscale.application.history.Retention;
import dev.queueautoscale.keys.Key;
import dev.queueautoscale.keys.Section;

/** Reads the history block. */
final class HistoryReader {
  private static final Key<Integer> KEEP_DAYS =
      Key.integer(Retention.KEEP_DAYS, "How long it is kept. With 0, none is written to disk.");
  private static final Key<Integer> MAX_MB =
      Key.integer(Retention.MAX_MB, "The size that its file is kept under.");

  private HistoryReader() {}

  static Retention read(Section block) {
    return new Retention(
        block.get(KEEP_DAYS, Retention.DEFAULT.keepDays()),
        block.get(MAX_MB, Retention.DEFAULT.maxMb()));
  }
}
