package dev.queueautoscale.domain.flow;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * Which of a pool's workers are probably still booting, inferred from when the pool grew.
 *
 * @param booting how many are, where the fleet can tell
 * @param coldSince when the pool was started from nothing, until a job has moved
 */
public record Boots(
    int workers, List<Batch> batches, OptionalInt booting, Optional<Instant> coldSince) {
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
        OptionalInt.empty(),
        Optional.empty());
  }

  /**
   * The pool has had {@code count} workers since {@code since}. The newest are stopped first.
   *
   * @param jobsWaited whether a job was there for the first new worker to take
   */
  Boots resized(int count, Instant since, Duration bootTime, boolean jobsWaited) {
    List<Batch> next = new ArrayList<>(batches);
    next.removeIf(batch -> booting.isEmpty() && !batch.startedAt().plus(bootTime).isAfter(since));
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
    OptionalInt still = booting.isEmpty() ? booting : OptionalInt.of(workersIn(next));
    return new Boots(count, next, still, count == 0 ? Optional.empty() : cold);
  }

  /**
   * A job has moved, so at least the oldest workers are ready, whatever a boot was thought to take.
   */
  Boots warmed(Instant now, Duration bootTime) {
    Boots warm = new Boots(workers, batches, booting, Optional.empty());
    return warm.readyAt(now, bootTime) > 0 || batches.isEmpty()
        ? warm
        : new Boots(
            workers, batches.subList(1, batches.size()), OptionalInt.empty(), Optional.empty());
  }

  /**
   * The fleet counts so many as booting. The ones that are ready are those that were nearest due.
   */
  Boots counted(OptionalInt count, Instant now, Duration bootTime) {
    if (count.isEmpty()) {
      return new Boots(workers, batches, count, coldSince);
    }
    int still = Math.min(workers, count.getAsInt());
    List<Batch> next = new ArrayList<>(batches);
    int ready = workersIn(next) - still;
    if (ready < 0) {
      int merged = next.size() == MAX_BATCHES ? next.remove(0).workers() : 0;
      next.add(0, new Batch(now.minus(bootTime), merged - ready));
    }
    while (ready > 0) {
      Batch nearest =
          Collections.min(
              next,
              Comparator.comparing(
                  batch -> Duration.between(batch.startedAt().plus(bootTime), now).abs()));
      if (nearest.workers() > ready) {
        next.set(next.indexOf(nearest), new Batch(nearest.startedAt(), nearest.workers() - ready));
      } else {
        next.remove(nearest);
      }
      ready -= nearest.workers();
    }
    return new Boots(workers, next, OptionalInt.of(still), coldSince);
  }

  /** A pool started from nothing is booting until a job moves, however long that takes. */
  public int readyAt(Instant moment, Duration bootTime) {
    if (booting.isPresent()) {
      return workers - booting.getAsInt();
    }
    return coldSince.isPresent() ? 0 : dueAt(moment, bootTime);
  }

  /** The workers that have had the time to boot. */
  public int dueAt(Instant moment, Duration bootTime) {
    int young = 0;
    for (Batch batch : batches) {
      young += batch.startedAt().plus(bootTime).isAfter(moment) ? batch.workers() : 0;
    }
    return workers - young;
  }

  private static int workersIn(List<Batch> batches) {
    return batches.stream().mapToInt(Batch::workers).sum();
  }
}
