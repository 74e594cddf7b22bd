package dev.queueautoscale.application.control;

import dev.queueautoscale.application.plan.Restart;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Everything that operators have ordered and not taken back.
 *
 * @param exceptions the workloads that are paused although the rest are not, or the reverse
 */
public record Controls(
    boolean allPaused, Set<String> exceptions, Map<String, Pin> pins, Restart restart) {
  public static final Controls NONE = new Controls(false, Set.of(), Map.of(), Restart.NONE);

  public boolean paused(String workload) {
    return allPaused != exceptions.contains(workload);
  }

  public Optional<Pin> pin(String workload) {
    return Optional.ofNullable(pins.get(workload));
  }

  public Controls pausingAll() {
    return new Controls(true, Set.of(), pins, restart);
  }

  public Controls pausing(String workload) {
    return new Controls(allPaused, exceptions(workload, !allPaused), pins, restart);
  }

  /** Ends every pause and pin. */
  public Controls resumingAll() {
    return new Controls(false, Set.of(), Map.of(), restart);
  }

  /** Ends a workload's pause and its pin. */
  public Controls resuming(String workload) {
    Map<String, Pin> others = new HashMap<>(pins);
    others.remove(workload);
    return new Controls(allPaused, exceptions(workload, allPaused), others, restart);
  }

  public Controls pinning(String workload, Pin pin) {
    Map<String, Pin> all = new HashMap<>(pins);
    all.put(workload, pin);
    return new Controls(allPaused, exceptions, all, restart);
  }

  public Controls restarting(String id) {
    return new Controls(allPaused, exceptions, pins, new Restart(id, Set.of()));
  }

  /** Unless a later restart has been ordered meanwhile. */
  public Controls halting(String id, Set<String> workloads) {
    Set<String> halted = new HashSet<>(restart.halted());
    halted.addAll(workloads);
    return id.equals(restart.id())
        ? new Controls(allPaused, exceptions, pins, new Restart(id, halted))
        : this;
  }

  /** Without the pins that have run out. */
  public Controls at(Instant now) {
    Map<String, Pin> current = new HashMap<>(pins);
    current.values().removeIf(pin -> !pin.until().isAfter(now));
    return new Controls(allPaused, exceptions, current, restart);
  }

  private Set<String> exceptions(String workload, boolean included) {
    Set<String> next = new HashSet<>(exceptions);
    next.remove(workload);
    if (included) {
      next.add(workload);
    }
    return next;
  }
}
