package dev.queueautoscale.application.worker;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.event.Event;
import dev.queueautoscale.application.event.EventSink;
import dev.queueautoscale.application.plan.Crash;
import dev.queueautoscale.application.plan.Restart;
import dev.queueautoscale.application.plan.Trouble;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Predicate;

/**
 * Replaces a pool's outdated workers a few at a time: those from before a restart, and those due to
 * be recycled. A replacement starts first and has to last a while. Only where there is no room for
 * it does the old worker go first.
 */
final class RollingRestart {
  /**
   * A quarter of the pool at a time where replacements come first, and a tenth where they can't.
   */
  private static final int SURGE_DIVISOR = 4;

  private static final int GAP_DIVISOR = 10;

  /** In a cluster, room for the replacements takes a few ticks to be granted. */
  private static final Duration ROOM_WAIT = ofSeconds(4);

  private static final int MOST_INSTANT_EXITS = 10;

  private final String workload;
  private final List<Worker> workers;
  private final EventSink events;
  private String generation = "";
  private boolean confirmed = true;
  private boolean halted;
  private Optional<Crash> haltedBy = Optional.empty();
  private int instantExits;
  private Optional<Instant> blockedSince = Optional.empty();

  /** The {@code workers} are a view of the pool's. */
  RollingRestart(String workload, List<Worker> workers, EventSink events) {
    this.workload = workload;
    this.workers = workers;
    this.events = events;
  }

  String generation() {
    return generation;
  }

  /** Returns whether this restart is a new one. */
  boolean follow(Restart order) {
    boolean begins = !order.id().isEmpty() && !order.id().equals(generation);
    if (begins) {
      generation = order.id();
      confirmed = workers.stream().noneMatch(this::old);
      halted = false;
      haltedBy = Optional.empty();
      instantExits = 0;
    }
    // The failure may have been on another host, or seen by an earlier manager.
    halted |= order.halted().contains(workload) && oldRunning() > 0;
    return begins;
  }

  /** Notes that a worker of some generation failed young, which halts that generation's restart. */
  void failed(String ofGeneration, Crash crash) {
    if (!halted && ofGeneration.equals(generation) && (!confirmed || oldRunning() > 0)) {
      halted = true;
      haltedBy = Optional.of(crash);
      events.accept(new Event.RestartHalted(workload, oldRunning()));
    }
  }

  /** Halts once new workers keep exiting before they can have booted, which the old ones do not. */
  void exitedCleanly(Worker worker, boolean beforeBoot) {
    if (old(worker)) {
      instantExits = 0;
    } else if (!beforeBoot) {
      confirmed = true;
    } else if (oldRunning() > 0 && ++instantExits >= MOST_INSTANT_EXITS) {
      failed(generation, new Crash("kept exiting right after its start", List.of()));
    }
  }

  /** A new worker that has taken jobs shows that the release runs, however it then ends. */
  void worked(Worker worker) {
    confirmed |=
        !halted && !old(worker) && (worker.activity.lastJobAt().isPresent() || oldRunning() == 0);
  }

  /** On the host where a new worker failed, for as long as the restart stands halted. */
  Optional<Trouble> trouble(String host, boolean failing) {
    String text =
        "The restart has halted on %s, since a new worker %s. Mend or roll back the release, then restart again.";
    return haltedBy
        .filter(crash -> state(failing) == Restart.State.HALTED)
        .map(
            crash ->
                new Trouble(
                    Trouble.Kind.RESTART_HALTED,
                    OptionalLong.empty(),
                    text.formatted(host, crash.cause()),
                    crash.lastOutput()));
  }

  private int oldRunning() {
    return count(workers, worker -> worker.running() && old(worker));
  }

  Restart.State state(boolean failing) {
    boolean oldLeft = workers.stream().anyMatch(this::old);
    if (halted) {
      return oldLeft || failing ? Restart.State.HALTED : Restart.State.DONE;
    }
    return oldLeft || !confirmed ? Restart.State.ROLLING : Restart.State.DONE;
  }

  /** After a halt, the old workers are the ones known to work. */
  boolean outdated(Worker worker) {
    return !halted
        ? old(worker) || worker.was(Worker.Once.RECYCLED)
        : !old(worker) && worker.was(Worker.Once.RECYCLED);
  }

  boolean knownToWork(Worker worker) {
    return halted && old(worker);
  }

  /** How many workers beyond the target should run for now. */
  int surge(List<Worker> running, int target) {
    return Math.min(count(running, this::outdated), (target + SURGE_DIVISOR - 1) / SURGE_DIVISOR);
  }

  /** How many of the outdated workers should be stopped now. */
  int due(List<Worker> running, int target, Duration boot, Instant now) {
    Duration proof = confirmed ? boot : Collections.max(List.of(boot, CrashBackoff.PROVEN));
    int outdated = count(running, this::outdated);
    int proven =
        count(running, worker -> !outdated(worker) && worker.age(now).compareTo(proof) >= 0);
    confirmed |= target == 0 || (!halted && proven > 0);
    int spare = outdated + proven - target;
    boolean blocked = outdated > 0 && spare == 0 && running.size() == target;
    blockedSince = blocked ? blockedSince.or(() -> Optional.of(now)) : Optional.empty();
    if (blockedSince.filter(since -> !now.isBefore(since.plus(ROOM_WAIT))).isPresent()) {
      spare = confirmed ? Math.max(1, target / GAP_DIVISOR) : 1;
    }
    return Math.max(0, Math.min(outdated, spare));
  }

  private boolean old(Worker worker) {
    return !generation.isEmpty() && !worker.process.generation().equals(generation);
  }

  private static int count(List<Worker> workers, Predicate<Worker> test) {
    return (int) workers.stream().filter(test).count();
  }
}
