package dev.queueautoscale.host.session;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.host.proc.Proc;
import dev.queueautoscale.host.proc.ProcessId;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.proc.ProcessTable;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Picks the moment for the stop signal of one process that forks a work horse for each job. */
final class HorseStep {
  /** With no job for this long, the next is unlikely to come in the instant of the signal. */
  private static final Duration REST = ofSeconds(3);

  /** Longer than a process that has taken a job waits for its store. */
  private static final Duration STILL = ofMillis(900);

  /** A worker that runs its jobs in its own process has no horse, and may never be still. */
  private static final Duration LONGEST_RESTLESS = ofSeconds(20);

  /** A younger child may be a horse that has yet to leave the group. */
  private static final double HELPER_AGE_SECONDS = 1;

  private static final List<Integer> RUNS_MILLIS = List.of(1, 1, 2, 2, 4, 8, 16);

  private final Signals signals;
  private final Clock clock;
  private long childFaults = -1;
  private boolean forks;
  private boolean working;
  private Optional<Instant> firstLook = Optional.empty();
  private Instant workedAt = Instant.MIN;
  private Optional<String> sleep = Optional.empty();
  private Instant stillSince = Instant.MAX;

  HorseStep(Signals signals, Clock clock) {
    this.signals = signals;
    this.clock = clock;
  }

  static List<ProcessStat> horsesOf(ProcessStat main, ProcessTable table) {
    return table.childrenOf(main.pid()).stream().filter(child -> isHorse(child, main)).toList();
  }

  private static boolean isHorse(ProcessStat process, ProcessStat main) {
    return process.parent() == main.pid() && process.group() != main.group();
  }

  /** On every sweep, so that a worker that is at rest need not be watched before its signal. */
  void see(ProcessStat main, ProcessTable table) {
    boolean worked =
        (childFaults >= 0 && main.childFaults() != childFaults) || !horsesOf(main, table).isEmpty();
    workedAt = worked ? clock.now() : workedAt;
    working = clock.now().isBefore(workedAt.plus(REST));
    forks |= worked;
    childFaults = main.childFaults();
    noteSleep(main);
  }

  /**
   * Runs {@code signal} if this is a safe moment, and has {@code stopHelper} end what is in the way
   * of one.
   */
  void advance(
      ProcessStat main, ProcessTable table, Runnable signal, Consumer<ProcessId> stopHelper) {
    if (working) {
      signalDuringAHorse(main, table, signal);
      return;
    }
    if (main.suspended()) {
      // Its pop may have brought a job meanwhile.
      signals.resume(main.id());
      return;
    }
    List<ProcessStat> helpers = helpersOf(main, table);
    helpers.stream().filter(HorseStep::oldEnough).forEach(helper -> stopHelper.accept(helper.id()));
    noteSleep(main);
    boolean still = !clock.now().minus(STILL).isBefore(stillSince);
    firstLook = firstLook.or(() -> Optional.of(clock.now()));
    boolean restless = clock.now().isAfter(firstLook.orElseThrow().plus(LONGEST_RESTLESS));
    if ((helpers.isEmpty() && still) || (!forks && restless)) {
      signal.run();
    }
  }

  /**
   * A suspended worker can't move on to its next job, so a horse, even one that has just ended,
   * proves that it knows itself busy. If none is caught, the worker stays suspended: the job that
   * its pop brings meanwhile gives it a horse as soon as it next runs.
   */
  private void signalDuringAHorse(ProcessStat main, ProcessTable table, Runnable signal) {
    for (int millis : RUNS_MILLIS) {
      if (signals.suspend(main.id())
          && Signals.awaitSuspended(main.id(), clock)
          && hasHorse(main, table)) {
        signal.run();
        signals.resume(main.id());
        return;
      }
      signals.resume(main.id());
      clock.sleep(ofMillis(millis));
    }
    signals.suspend(main.id());
  }

  private static boolean hasHorse(ProcessStat main, ProcessTable table) {
    try {
      Stream<ProcessStat> known =
          table.childrenOf(main.pid()).stream()
              .flatMap(child -> Signals.stat(child.pid()).stream());
      return Stream.concat(known, Proc.newerThan(table).stream())
          .anyMatch(process -> isHorse(process, main));
    } catch (IOException e) {
      return false;
    }
  }

  private static List<ProcessStat> helpersOf(ProcessStat main, ProcessTable table) {
    String program = Proc.link(main.pid(), "exe");
    return table.childrenOf(main.pid()).stream()
        .filter(child -> !isHorse(child, main) && Proc.link(child.pid(), "exe").equals(program))
        .toList();
  }

  private static boolean oldEnough(ProcessStat helper) {
    return Proc.ageSeconds(helper.id()) >= HELPER_AGE_SECONDS;
  }

  private void noteSleep(ProcessStat main) {
    Optional<String> now = Proc.sleep(main.pid());
    if (now.isEmpty() || !now.equals(sleep)) {
      stillSince = now.isEmpty() ? Instant.MAX : clock.now();
    }
    sleep = now;
  }
}
