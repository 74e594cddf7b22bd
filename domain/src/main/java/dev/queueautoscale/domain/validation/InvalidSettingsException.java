package dev.queueautoscale.domain.validation;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Settings that break one or more rules. */
public final class InvalidSettingsException extends IllegalArgumentException {
  private final transient List<Violation> violations;

  public InvalidSettingsException(List<Violation> violations) {
    super(violations.stream().map(v -> v.key() + " " + v.message()).collect(joining("; ")));
    this.violations = List.copyOf(violations);
  }

  public List<Violation> violations() {
    return violations;
  }
}
