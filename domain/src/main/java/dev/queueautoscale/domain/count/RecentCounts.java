package dev.queueautoscale.domain.count;

import java.util.ArrayDeque;
import java.util.Deque;

/** The counts of the last minute. An idle queue's take next to no memory. */
final class RecentCounts {
  private static final double MINUTE = 60;

  private record Moved(double at, long arrived, long done, long failed) {}

  /** Readings in a row that saw equally well, from one moment to another. */
  private record Watched(double from, double to, Coverage each) {}

  private final Deque<Moved> moves = new ArrayDeque<>(0);
  private final Deque<Watched> watched = new ArrayDeque<>(1);
  private boolean failuresCounted;
  private double addedAt = Double.NEGATIVE_INFINITY;

  void add(Counts step, double now) {
    Coverage saw = step.coverage();
    boolean gap = saw.observedMs() == 0;
    if (step.arrived() + step.done() + step.failed() > 0) {
      // When in a gap its jobs moved is unknown, so they are recent only while its start is.
      moves.add(new Moved(gap ? addedAt : now, step.arrived(), step.done(), step.failed()));
    }
    addedAt = now;
    if (gap) {
      return;
    }
    failuresCounted = saw.failuresMs() > 0;
    Coverage each = saw.combine(saw, (ms, same) -> Long.signum(ms));
    double from = now - (double) saw.observedMs() / 1000;
    Watched last = watched.peekLast();
    if (last != null && last.each.equals(each) && from - last.to < 0.01) {
      from = watched.removeLast().from;
    }
    watched.add(new Watched(from, now, each));
  }

  LastMinute at(double now) {
    double start = now - MINUTE;
    // Readings are about a second apart, so the one on the edge is of the minute before.
    moves.removeIf(moved -> moved.at <= start + 0.5);
    watched.removeIf(each -> each.to <= start);
    Coverage coverage = Coverage.NONE;
    for (Watched each : watched) {
      long ms = Math.round(1000 * (each.to - Math.max(start, each.from)));
      coverage = coverage.combine(each.each, (sum, part) -> sum + part * ms);
    }
    long arrived = 0;
    long done = 0;
    long failed = 0;
    for (Moved moved : moves) {
      arrived += moved.arrived;
      done += moved.done;
      failed += moved.failed;
    }
    long unobservedMs = Math.round(1000 * MINUTE) - coverage.observedMs();
    return new LastMinute(
        Figure.of((double) arrived, coverage.pickups(unobservedMs)).unlessVoid(),
        Figure.of((double) done, coverage.successes(unobservedMs)).unlessVoid(),
        failuresCounted
            ? Figure.of((double) failed, coverage.failures(unobservedMs))
            : Figure.UNKNOWN);
  }
}
