package dev.queueautoscale.domain.validation;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Checks all of a record's rules before failing, so that users can mend everything at once. */
public final class Rules {
  private final List<Violation> violations = new ArrayList<>();

  public Rules require(boolean holds, String key, String message) {
    if (!holds) {
      violations.add(new Violation(key, message));
    }
    return this;
  }

  public Rules check(Bounds bounds, double value) {
    return require(bounds.allows(value), bounds.key(), bounds.rule());
  }

  public Rules check(Bounds bounds, Duration value) {
    return check(bounds, Seconds.of(value));
  }

  public void enforce() {
    if (!violations.isEmpty()) {
      throw new InvalidSettingsException(violations);
    }
  }
}
