package dev.queueautoscale.host.session;

import static java.time.Duration.ofMillis;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.proc.ProcessTable;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** A moment at which a worker with an event loop is not in the middle of anything. */
final class Rest {
  /**
   * A job that it has handed to a child, and not yet acknowledged, would be run and also put back.
   */
  private static final Duration SETTLED = ofMillis(12);

  private static final int MOST_LOOKS = 10;

  /**
   * Where it waits when it is not in the middle of taking a job. A kernel that won't tell says 0.
   */
  private static final Pattern AT_REST = Pattern.compile("0|.*(ep_poll|epoll).*");

  private final ProcessId main;
  private final List<String> transfers;

  private Rest(ProcessId main) {
    this.main = main;
    this.transfers = transfers();
  }

  /** Lets it run until it rests. Returns when it was suspended, or nothing if it runs on. */
  static Optional<Instant> suspendInNext(
      ProcessStat main, ProcessTable table, Signals signals, Clock clock) {
    signals.resume(main.id());
    return awaited(main, table, clock)
        .filter(rest -> rest.suspend(signals, clock))
        .map(rest -> clock.now());
  }

  /**
   * Waits a little for it to have slept for a moment, with no child waiting for the CPU to answer
   * it.
   */
  static Optional<Rest> awaited(ProcessStat main, ProcessTable table, Clock clock) {
    for (int look = 0; look < MOST_LOOKS; look++) {
      Optional<String> asleep = Proc.sleep(main.pid());
      Rest rest = new Rest(main.id());
      Map<Long, String> runTimes = new HashMap<>();
      table
          .childrenOf(main.pid())
          .forEach(child -> runTimes.put(child.pid(), Proc.text(child.pid(), "schedstat")));
      clock.sleep(SETTLED);
      runTimes
          .entrySet()
          .removeIf(
              child ->
                  !Proc.text(child.getKey(), "status").contains("State:\tR")
                      || !child.getValue().equals(Proc.text(child.getKey(), "schedstat"))
                      || child.getValue().isEmpty());
      // One with no children runs its jobs itself, and so sleeps anywhere.
      boolean atRest =
          AT_REST.matcher(Proc.text(main.pid(), "wchan")).matches()
              || table.childrenOf(main.pid()).isEmpty();
      if (atRest
          && runTimes.isEmpty()
          && asleep.isPresent()
          && asleep.equals(Proc.sleep(main.pid()))) {
        return Optional.of(rest);
      }
    }
    return Optional.empty();
  }

  /**
   * Returns whether it is now suspended in this very rest. If it woke just before the signal, and
   * perhaps handed out a job, it runs on.
   */
  boolean suspend(Signals signals, Clock clock) {
    if (!signals.suspend(main)) {
      return false;
    }
    Signals.awaitSuspended(main, clock);
    boolean unbroken = transfers().equals(transfers);
    if (!unbroken) {
      signals.resume(main);
    }
    return unbroken;
  }

  /** The bytes that its main thread has read and written, as from and to its children. */
  private List<String> transfers() {
    String counts = Proc.text(main.pid(), "task/" + main.pid() + "/io");
    return counts.lines().filter(line -> line.matches("[rw]char: .*")).toList();
  }
}
