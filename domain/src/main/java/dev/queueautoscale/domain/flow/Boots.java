package dev.queueautoscale.domain.flow;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Which of a pool's workers are probably still booting, inferred from when the pool grew.
 *
 * @param coldSince when the pool was started from nothing, until a job has moved
 */
public record Boots(int workers, List<Batch> batches, Optional<Instant> coldSince) {
  private static final int MAX_BATCHES = 64;

  /** Workers started together. */
  public record Batch(Instant startedAt, int workers) {}

  public Boots {
    batches = List.copyOf(batches);
  }

  /**
   * A pool that was there before we looked. If jobs are waiting, it may have only just been
   * started.
   */
  static Boots found(int workers, Instant now, boolean jobsWait) {
    return new Boots(
        workers,
        jobsWait && workers > 0 ? List.of(new Batch(now, workers)) : List.of(),
        Optional.empty());
  }

  /**
   * The pool has had {@code count} workers since {@code since}. The newest are stopped first.
   *
   * @param jobsWaited whether a job was there for the first new worker to take
   */
  Boots resized(int count, Instant since, Duration bootTime, boolean jobsWaited) {
    List<Batch> next = new ArrayList<>(batches);
    next.removeIf(batch -> !batch.startedAt().plus(bootTime).isAfter(since));
    if (count > workers) {
      int merged = next.size() == MAX_BATCHES ? next.remove(MAX_BATCHES - 1).workers() : 0;
      next.add(new Batch(since, count - workers + merged));
    }
    int stopped = workers - count;
    while (stopped > 0 && !next.isEmpty()) {
      Batch newest = next.remove(next.size() - 1);
      if (newest.workers() > stopped) {
        next.add(new Batch(newest.startedAt(), newest.workers() - stopped));
      }
      stopped -= newest.workers();
    }
    Optional<Instant> cold = workers == 0 && jobsWaited ? Optional.of(since) : coldSince;
    return new Boots(count, next, count == 0 ? Optional.empty() : cold);
  }

  /**
   * A job has moved, so at least the oldest workers are ready, whatever a boot was thought to take.
   */
  Boots warmed(Instant now, Duration bootTime) {
    Boots warm = new Boots(workers, batches, Optional.empty());
    return warm.readyAt(now, bootTime) > 0 || batches.isEmpty()
        ? warm
        : new Boots(workers, batches.subList(1, batches.size()), Optional.empty());
  }

  /** A pool started from nothing is booting until a job moves, however long that takes. */
  public int readyAt(Instant moment, Duration bootTime) {
    return coldSince.isPresent() ? 0 : dueAt(moment, bootTime);
  }

  /** The workers that have had the time to boot. */
  public int dueAt(Instant moment, Duration bootTime) {
    int booting = 0;
    for (Batch batch : batches) {
      booting += batch.startedAt().plus(bootTime).isAfter(moment) ? batch.workers() : 0;
    }
    return workers - booting;
  }
}
