package dev.queueautoscale.application.alert;

import dev.queueautoscale.application.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The ledger of a single host. */
public final class InMemoryAlertLedger implements AlertLedger {
  private final Clock clock;
  private final Set<String> open = new HashSet<>();
  private final Map<String, Instant> quietUntil = new HashMap<>();

  public InMemoryAlertLedger(Clock clock) {
    this.clock = clock;
  }

  @Override
  public synchronized Set<String> open() {
    return Set.copyOf(open);
  }

  @Override
  public synchronized Set<String> raise(Set<String> troubles, Duration cooldown) {
    quietUntil.values().removeIf(until -> !until.isAfter(clock.now()));
    Set<String> raised = new HashSet<>();
    for (String trouble : troubles) {
      if (!open.contains(trouble)
          && quietUntil.putIfAbsent(trouble, clock.now().plus(cooldown)) == null) {
        open.add(trouble);
        raised.add(trouble);
      }
    }
    return raised;
  }

  @Override
  public synchronized Set<String> clear(Set<String> troubles) {
    return troubles.stream().filter(open::remove).collect(Collectors.toSet());
  }
}
