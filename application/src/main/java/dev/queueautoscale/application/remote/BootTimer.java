package dev.queueautoscale.application.remote;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Times workers from when they were asked for until they are ready, first come first served. */
final class BootTimer {
  private final Deque<Instant> askedAt = new ArrayDeque<>();
  private int size = -1;

  /** The boots that have ended since the last call. */
  List<Duration> see(int planned, int ready, Instant lastTick, Instant now) {
    for (int added = size < 0 ? planned : size; added < planned; added++) {
      askedAt.add(lastTick);
    }
    for (int removed = planned; removed < size; removed++) {
      askedAt.pollLast();
    }
    size = planned;
    List<Duration> boots = new ArrayList<>();
    while (askedAt.size() > Math.max(0, planned - ready)) {
      boots.add(Duration.between(askedAt.remove(), now));
    }
    return boots;
  }
}
