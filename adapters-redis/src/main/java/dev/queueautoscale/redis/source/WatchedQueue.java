package dev.queueautoscale.redis.source;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** A queue that a source reads, with what it has cost Redis to look at and when it last moved. */
final class WatchedQueue {
  /** About what the counts of any queue cost, which are never left out. */
  private static final long COUNTING_BYTES = 6000;

  private static final Duration STILL_AFTER = ofSeconds(10);

  final String name;
  final QueueLayout.QueueReader reader;
  final Optional<Instant> emptyAt;
  Instant usedAt = Instant.MIN;

  /** In this read, whether its jobs are looked at even if its counts are unchanged. */
  boolean thorough;

  private Instant lookedAt = Instant.MIN;
  private Instant movedAt = Instant.MIN;
  private List<Long> counts = List.of();
  private long thoroughBytes;
  private long briefBytes;
  private boolean cutShort;

  WatchedQueue(String name, QueueLayout.QueueReader reader, Optional<Instant> emptyAt) {
    this.name = name;
    this.reader = reader;
    this.emptyAt = emptyAt;
  }

  boolean moving(Instant now) {
    return counts.isEmpty() || now.isBefore(movedAt.plus(STILL_AFTER));
  }

  Instant lookedAt() {
    return lookedAt;
  }

  /** What a look at its jobs adds to the cost of its counts, given a budget. */
  long lookBytes(long budget) {
    return Math.max(0, thoroughBytes(budget) - COUNTING_BYTES);
  }

  /** What this read of it is likely to cost. */
  long expectedBytes(long budget, Instant now) {
    return thorough || moving(now) ? thoroughBytes(budget) : briefBytes;
  }

  private long thoroughBytes(long budget) {
    return cutShort ? Math.max(thoroughBytes, budget) : thoroughBytes;
  }

  /** One that a script left over is taken to be like those that it got to. */
  void expect(long bytes) {
    thoroughBytes = Math.max(thoroughBytes, bytes);
    briefBytes = thorough ? briefBytes : Math.max(briefBytes, bytes);
  }

  void saw(QueueReading reading, long bytes, ReadContext context) {
    Instant now = context.now();
    Counters counters = reading.counters();
    List<Long> next =
        List.of(
            reading.backlog(),
            reading.hints().delayed(),
            counters.inFlight().orElse(0),
            counters.departed().orElse(0),
            counters.completed().orElse(0),
            counters.failed().orElse(0));
    boolean moved = !counts.isEmpty() && !counts.equals(next);
    counts = next;
    if (moved) {
      movedAt = now;
    }
    if (thorough || moved) {
      lookedAt = now;
      thoroughBytes = bytes;
      cutShort = bytes >= context.budget();
    } else {
      briefBytes = bytes;
    }
  }
}
