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
  /** What the counts of any queue cost, which are never left out. */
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
  private long lookBytes;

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

  long lookBytes() {
    return lookBytes;
  }

  /** What its looks are likely to cost in this read. */
  long expectedBytes(Instant now) {
    return thorough || moving(now) ? lookBytes : 0;
  }

  /** One that a script left over is taken to be like those that it got to. */
  void expect(long bytes) {
    lookBytes = Math.max(lookBytes, bytes - COUNTING_BYTES);
  }

  void saw(QueueReading reading, long bytes, Instant now) {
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
      lookBytes = Math.max(0, bytes - COUNTING_BYTES);
    }
  }
}
