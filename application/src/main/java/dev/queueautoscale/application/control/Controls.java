package dev.queueautoscale.application.control;

import dev.queueautoscale.application.plan.Restart;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Everything that operators have ordered and not taken back.
 *
 * @param exceptions the workloads that are paused although the rest are not, or the reverse
 * @param origin absent in a record whose beginning is not known, which counts as the oldest
 */
public record Controls(
    boolean allPaused,
    Set<String> exceptions,
    Map<String, Pin> pins,
    Restart restart,
    List<KillOrder> kills,
    Optional<Origin> origin) {
  public static final Controls NONE =
      new Controls(false, Set.of(), Map.of(), Restart.NONE, List.of(), Optional.empty());

  /**
   * When the record was begun in an empty store, and what has been resumed since. A store may be
   * empty because it has lost an earlier record, to which those resumes must be applied too.
   */
  public record Origin(Instant since, boolean allResumed, Set<String> resumed) {}

  /** What an order is applied to where the store has no record. */
  public static Controls begunAt(Instant now) {
    return NONE.with(Optional.of(new Origin(now, false, Set.of())));
  }

  public boolean paused(String workload) {
    return allPaused != exceptions.contains(workload);
  }

  public Optional<Pin> pin(String workload) {
    return Optional.ofNullable(pins.get(workload));
  }

  public Controls pausingAll() {
    return new Controls(true, Set.of(), pins, restart, kills, origin);
  }

  public Controls pausing(String workload) {
    return new Controls(
        allPaused, having(exceptions, workload, !allPaused), pins, restart, kills, origin);
  }

  /** Ends every pause and pin. */
  public Controls resumingAll() {
    Optional<Origin> noted = origin.map(old -> new Origin(old.since, true, Set.of()));
    return new Controls(false, Set.of(), Map.of(), restart, kills, noted);
  }

  /** Ends a workload's pause and its pin. */
  public Controls resuming(String workload) {
    Map<String, Pin> others = new HashMap<>(pins);
    others.remove(workload);
    Optional<Origin> noted =
        origin.map(
            old -> new Origin(old.since, old.allResumed, having(old.resumed, workload, true)));
    return new Controls(
        allPaused, having(exceptions, workload, allPaused), others, restart, kills, noted);
  }

  public Controls pinning(String workload, Pin pin) {
    Map<String, Pin> all = new HashMap<>(pins);
    all.put(workload, pin);
    return new Controls(allPaused, exceptions, all, restart, kills, origin);
  }

  public Controls killing(KillOrder order) {
    return new Controls(
        allPaused,
        exceptions,
        pins,
        restart,
        Stream.concat(kills.stream(), Stream.of(order)).toList(),
        origin);
  }

  public Controls restarting(String id) {
    return with(new Restart(id, Set.of()));
  }

  /** Notes where a restart has halted, unless a later one has been ordered meanwhile. */
  public Controls halting(String id, Set<String> workloads) {
    Set<String> halted = new HashSet<>(restart.halted());
    halted.addAll(workloads);
    return id.equals(restart.id()) ? with(new Restart(id, halted)) : this;
  }

  /** These controls without the pins and kills that have run out. */
  public Controls at(Instant now) {
    Map<String, Pin> current = new HashMap<>(pins);
    current.values().removeIf(pin -> !pin.until().isAfter(now));
    return new Controls(
        allPaused,
        exceptions,
        current,
        restart,
        kills.stream().filter(kill -> kill.until().isAfter(now)).toList(),
        origin);
  }

  /** If this record was begun after {@code lost}, then that one with this one's orders applied. */
  Controls over(Controls lost) {
    if (origin.isEmpty()) {
      return this;
    }
    Instant since = origin.get().since;
    // A record without any order gives way even if the store's clock was set back.
    if (!since.isAfter(lost.origin.map(Origin::since).orElse(Instant.MIN))
        && !equals(begunAt(since))) {
      return this;
    }
    Controls next = origin.get().allResumed ? lost.resumingAll() : lost;
    for (String workload : origin.get().resumed) {
      next = next.resuming(workload);
    }
    if (allPaused) {
      next = next.pausingAll();
    }
    for (String workload : exceptions) {
      next = allPaused ? next.resuming(workload) : next.pausing(workload);
    }
    for (Map.Entry<String, Pin> pin : pins.entrySet()) {
      next = next.pinning(pin.getKey(), pin.getValue());
    }
    for (KillOrder kill : kills) {
      next = next.killing(kill);
    }
    return restart.id().isEmpty() ? next : next.with(restart);
  }

  private Controls with(Restart next) {
    return new Controls(allPaused, exceptions, pins, next, kills, origin);
  }

  private Controls with(Optional<Origin> next) {
    return new Controls(allPaused, exceptions, pins, restart, kills, next);
  }

  private static Set<String> having(Set<String> names, String name, boolean included) {
    Set<String> next = new HashSet<>(names);
    next.remove(name);
    if (included) {
      next.add(name);
    }
    return next;
  }
}
