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
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Picks the moment for the stop signal of one process that would drop the job of a pop that is
 * still open. It is suspended until that pop has run out, or turns out not to be open. If a job
 * comes first, it may take it, and the next round begins.
 */
final class PopStep {
  /** Redis checks its timeouts ten times a second, and its answer has a way to go. */
  private static final Duration SLACK = ofMillis(400);

  /** "No job" fits in this with TLS around it, and no job does. */
  private static final int LONGEST_EMPTY_ANSWER = 64;

  /**
   * Where its release or its pop's connection is not known, further rounds might never end, or gain
   * nothing.
   */
  private static final int MOST_ROUNDS_IN_DOUBT = 6;

  private static final int LONGEST_ROUND_SECONDS = 30;
  private static final Duration BEFORE_KILL = ofSeconds(5);

  private final Duration timeout;
  private final Signals signals;
  private final Clock clock;
  private Optional<Instant> suspendedAt = Optional.empty();
  private int rounds;
  private int roundsInDoubt;

  PopStep(Duration timeout, Signals signals, Clock clock) {
    this.timeout = timeout;
    this.signals = signals;
    this.clock = clock;
  }

  /** If so, the caller signals it, and then resumes it. */
  boolean maySignal(ProcessStat main, ProcessTable table, StopAdvice advice) {
    Map<Integer, Long> unread = new HashMap<>(Sockets.unreadBytesByPort(List.of(main.pid())));
    boolean known = unread.keySet().stream().anyMatch(advice.popPorts()::contains);
    if (known) {
      unread.keySet().retainAll(advice.popPorts());
    }
    if (suspendedAt.isPresent()) {
      Duration waited = Duration.between(suspendedAt.get(), clock.now());
      boolean overdue = waited.compareTo(timeout.plus(SLACK)) > 0;
      if (isClosed(unread.values(), overdue)) {
        return true;
      }
      boolean jobCame = overdue || (known && unread.values().stream().anyMatch(bytes -> bytes > 0));
      // With nobody else to take them, jobs pile up meanwhile, and a worker that is full opens no
      // pop.
      if (!jobCame
          || (advice.poolEnds() && waited.toSeconds() < Math.min(rounds, LONGEST_ROUND_SECONDS))) {
        return false;
      }
    }
    suspendedAt = Rest.suspendInNext(main, table, signals, clock);
    rounds++;
    boolean inDoubt = !advice.blind() && (!known || advice.lastPop() != StopAdvice.LastPop.DROPPED);
    roundsInDoubt = inDoubt ? roundsInDoubt + 1 : 0;
    return roundsInDoubt > MOST_ROUNDS_IN_DOUBT
        || advice.killAt().filter(kill -> clock.now().plus(BEFORE_KILL).isAfter(kill)).isPresent();
  }

  private static boolean isClosed(Collection<Long> unread, boolean overdue) {
    return unread.stream().anyMatch(bytes -> bytes > 0 && bytes <= LONGEST_EMPTY_ANSWER)
        || (overdue && unread.stream().allMatch(bytes -> bytes == 0));
  }
}
