package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.FLOOR_DRAINS;
import static dev.queueautoscale.domain.tuning.Constant.LONGEST_FLOOR;
import static dev.queueautoscale.domain.tuning.Constant.REGRET_SECONDS;
import static dev.queueautoscale.domain.tuning.Constant.SHORTEST_FLOOR;

import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Instant;
import java.util.Optional;

/**
 * Remembers a fall that had to be undone at once, and keeps the pool above that size for a while.
 * Where running jobs are not counted the while doubles each time, so that a load which the pool
 * can't see does not make it flap.
 *
 * @param workers the pool at the last observation
 * @param fellTo its size after the last fall
 * @param until when it may fall that far again; absent unless the fall was undone
 * @param seconds the last while
 */
public record Regret(
    int workers, int fellTo, Instant fellAt, Optional<Instant> until, double seconds) {
  public static final Regret NONE = new Regret(0, 0, Instant.EPOCH, Optional.empty(), 0);

  Regret next(WorkerCounts counts, int concurrency, Measurements measured, Tuning tuning) {
    Instant now = measured.at();
    int size = counts.intended();
    if (fallsTo(size, now)) {
      return new Regret(
          size, size, now, Optional.empty(), until.isPresent() ? seconds : seconds / 2);
    }
    boolean counted = measured.latest().inFlight().isPresent();
    // A stopped worker that lives on for a job idles its other threads, and holds its place.
    boolean halfIdle =
        !counted && concurrency > 1 && counts.draining() > 0 && fellAt.isAfter(Instant.EPOCH);
    double since = Seconds.between(fellAt, now);
    if (until.isEmpty() && size > workers && (halfIdle || since <= tuning.of(REGRET_SECONDS))) {
      double doubled = counted ? 0 : Math.min(tuning.of(LONGEST_FLOOR), 2 * seconds);
      double kept = Math.max(tuning.of(SHORTEST_FLOOR), doubled);
      return new Regret(size, fellTo, fellAt, Optional.of(now.plus(Seconds.duration(kept))), kept);
    }
    boolean waiting = halfIdle && size == fellTo + 1;
    return new Regret(
        size, fellTo, fellAt, waiting ? outlastingDrain(now, tuning) : until, seconds);
  }

  private Optional<Instant> outlastingDrain(Instant now, Tuning tuning) {
    Instant later =
        now.plus(Seconds.duration(tuning.of(FLOOR_DRAINS) * Seconds.between(fellAt, now)));
    return until.map(planned -> planned.isBefore(later) ? later : planned);
  }

  /** Coming down to a floor that stands is no new fall. */
  private boolean fallsTo(int size, Instant now) {
    return size < workers && (floorAt(now) == 0 || size < floorAt(now));
  }

  int floorAt(Instant now) {
    return until.filter(now::isBefore).isPresent() ? fellTo + 1 : 0;
  }
}
