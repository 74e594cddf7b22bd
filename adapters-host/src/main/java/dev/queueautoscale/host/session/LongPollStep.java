package dev.queueautoscale.host.session;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.time.Clock;
import dev.queueautoscale.application.worker.StopAdvice;
import dev.queueautoscale.host.proc.ProcessStat;
import dev.queueautoscale.host.proc.ProcessTable;
import dev.queueautoscale.host.proc.Sockets;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Picks the moment for the stop signal of one process that takes its jobs by long polls over HTTP.
 * A poll outlives its process, and the job that it brings is then hidden for the broker's
 * visibility timeout. So the process is suspended until its polls have run out. If a job comes
 * first, it takes it, and the next round begins.
 */
final class LongPollStep {
  /** The most that a broker allows, and time for the answer. */
  private static final Duration LONGEST_POLL = ofSeconds(21);

  /** "No job" takes this many bytes, with its headers and TLS. A closed connection shows fewer. */
  private static final int SHORTEST_ANSWER = 100;

  private static final int LONGEST_EMPTY_ANSWER = 1000;

  /** Suspended any sooner, it might hold the job that came without having begun it. */
  private static final Duration TO_BEGIN_A_JOB = ofSeconds(4);

  private static final Duration SLACK = ofMillis(400);
  private static final Duration BEFORE_KILL = ofSeconds(5);

  private final Duration usual;
  private final Signals signals;
  private final Clock clock;
  private Optional<Instant> suspendedAt = Optional.empty();
  private Instant freeUntil = Instant.MIN;

  LongPollStep(Duration usual, Signals signals, Clock clock) {
    this.usual = usual;
    this.signals = signals;
    this.clock = clock;
  }

  /** If so, the caller signals it, and then resumes it. */
  boolean maySignal(ProcessStat main, ProcessTable table, StopAdvice advice) {
    if (advice.killAt().filter(kill -> clock.now().plus(BEFORE_KILL).isAfter(kill)).isPresent()) {
      return true;
    }
    if (clock.now().isBefore(freeUntil)) {
      return false;
    }
    if (suspendedAt.isEmpty() || !main.suspended()) {
      suspendedAt = Rest.suspendInNext(main, table, signals, clock);
      return false;
    }
    long longest =
        Sockets.unreadBytesByPort(List.of(main.pid())).values().stream().reduce(0L, Math::max);
    if (longest > LONGEST_EMPTY_ANSWER) {
      signals.resume(main.id());
      suspendedAt = Optional.empty();
      freeUntil = clock.now().plus(TO_BEGIN_A_JOB);
      return false;
    }
    // It has a poll for each of its queues, so the first answer is not the last.
    Duration enough = longest >= SHORTEST_ANSWER ? usual.plus(SLACK) : LONGEST_POLL;
    return clock.now().isAfter(suspendedAt.get().plus(enough));
  }
}
