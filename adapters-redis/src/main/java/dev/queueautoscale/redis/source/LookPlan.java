package dev.queueautoscale.redis.source;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;

/**
 * Shares out the bytes that Redis may copy for one read. Counts are cheap, but only a look at the
 * jobs shows a list that turned over and kept its length. Where that costs too much, queues whose
 * counts are unchanged take turns.
 */
final class LookPlan {
  private static final long FOR_MOVING_QUEUES = 6_000_000;
  private static final long FOR_STILL_QUEUES = 3_000_000;
  private static final long LEAST_BUDGET = 64_000;

  /** As in helpers.lua. */
  private static final long MOST_BUDGET = 1_000_000;

  /** Under what makes each.lua leave queues over. */
  private static final long BYTES_A_SCRIPT = 250_000;

  /** Redis may run a whole pipeline before it serves anybody else. */
  private static final long BYTES_A_TRIP = 15_000_000;

  private final Instant now;
  private final long budget;

  LookPlan(List<WatchedQueue> queues, Instant now) {
    this.now = now;
    List<WatchedQueue> inTurn = new ArrayList<>(queues);
    inTurn.sort(Comparator.comparing(WatchedQueue::lookedAt));
    List<WatchedQueue> moving = inTurn.stream().filter(queue -> queue.moving(now)).toList();
    inTurn.removeIf(queue -> queue.moving(now));
    budget =
        Math.max(
            LEAST_BUDGET, Math.min(MOST_BUDGET, FOR_MOVING_QUEUES / Math.max(1, moving.size())));
    share(FOR_MOVING_QUEUES, moving);
    share(FOR_STILL_QUEUES, inTurn);
  }

  private void share(long bytes, List<WatchedQueue> inTurn) {
    long left = bytes;
    for (WatchedQueue queue : inTurn) {
      queue.thorough = left > 0 || queue.lookBytes(budget) == 0;
      left -= queue.lookBytes(budget);
    }
  }

  /** For each queue. */
  long budget() {
    return budget;
  }

  /**
   * Takes the queues of the next round trip off the front of {@code unread}, a list for each
   * script.
   */
  List<List<WatchedQueue>> nextTrip(Deque<WatchedQueue> unread, int queuesPerScript) {
    List<List<WatchedQueue>> batches = new ArrayList<>();
    long inTrip = 0;
    while (!unread.isEmpty() && inTrip < BYTES_A_TRIP) {
      List<WatchedQueue> batch = new ArrayList<>();
      long inScript = 0;
      while (!unread.isEmpty() && batch.size() < queuesPerScript && inScript < BYTES_A_SCRIPT) {
        inScript += unread.element().expectedBytes(budget, now);
        batch.add(unread.remove());
      }
      batches.add(batch);
      inTrip += inScript;
    }
    return batches;
  }
}
