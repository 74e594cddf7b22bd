package dev.queueautoscale.domain.validation;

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

  public Rules positive(Duration value, String key) {
    return require(value.compareTo(Duration.ZERO) > 0, key, "must be above 0");
  }

  public Rules notNegative(Duration value, String key) {
    return require(!value.isNegative(), key, "must be 0 or more");
  }

  public Rules between(double value, int least, int most, String key) {
    return require(value >= least && value <= most, key, "must be from " + least + " to " + most);
  }

  public void enforce() {
    if (!violations.isEmpty()) {
      throw new InvalidSettingsException(violations);
    }
  }
}
