package dev.queueautoscale.application.history;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;

/** How much history a host keeps. With no days, it keeps none on disk. */
public record Retention(int keepDays, int maxMb) {
  public static final Bounds KEEP_DAYS = Bounds.between("keep_days", 0, 3650);
  public static final Bounds MAX_MB = Bounds.between("max_mb", 10, 100_000);
  public static final Retention DEFAULT = new Retention(30, 450);

  /** For a history that is kept in memory. */
  public static final Retention BRIEF = new Retention(30, 20);

  public Retention {
    new Rules().check(KEEP_DAYS, keepDays).check(MAX_MB, maxMb).enforce();
  }

  public long maxBytes() {
    return maxMb * 1_000_000L;
  }
}
