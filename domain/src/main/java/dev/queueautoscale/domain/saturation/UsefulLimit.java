package dev.queueautoscale.domain.saturation;

import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Finds the pool size past which more workers finish no more jobs, as when they share a database
 * that saturates. Slower jobs look the same from above, so only a trial of fewer workers sets a
 * limit.
 */
public record UsefulLimit(Watch watch, Optional<Search> search) {
  public static final UsefulLimit NONE = new UsefulLimit(Watch.NONE, Optional.empty());

  /** The most that the pool should have, and what to hand in with the next observation. */
  public record Outcome(Optional<Limit> limit, UsefulLimit memory) {}

  /** One that an earlier leader found, by these measurements. */
  public static UsefulLimit restored(Limit.Useful found, List<Level> levels, Instant at) {
    boolean sound =
        found.workers() > 0 && !levels.isEmpty() && levels.stream().allMatch(Level::isSound);
    return sound
        ? new UsefulLimit(Watch.NONE, Optional.of(Search.restored(found, new Curve(levels), at)))
        : NONE;
  }

  /** Whether jobs have slowed as the pool grew, and no trial has yet shown why. */
  public boolean suspected() {
    return watch.suspect().isPresent();
  }

  /** The strategy asks for {@code wanted} workers. */
  public Outcome next(
      Measurements measured,
      WorkerCounts workers,
      int wanted,
      WorkloadSettings settings,
      Tuning tuning) {
    Tick tick = new Tick(measured, workers.draining(), wanted, settings, tuning);
    if (search.isPresent()) {
      Optional<Search> next = search.get().next(tick);
      Watch after = next.isPresent() ? watch : Watch.trusting(search.get().clearedJobSeconds());
      return new Outcome(next.map(going -> going.limit(tick)), new UsefulLimit(after, next));
    }
    Watch.Outcome seen = watch.next(tick);
    Optional<Limit> limit =
        tick.now().isBefore(seen.watch().stillUntil())
            ? Optional.of(new Limit.Stepwise(workers.intended()))
            : seen.search().map(begun -> begun.limit(tick));
    return new Outcome(limit, new UsefulLimit(seen.watch(), seen.search()));
  }
}
