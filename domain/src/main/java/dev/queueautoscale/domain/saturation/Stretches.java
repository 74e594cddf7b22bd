package dev.queueautoscale.domain.saturation;

import static dev.queueautoscale.domain.tuning.Constant.LEVEL_JOBS;
import static dev.queueautoscale.domain.tuning.Constant.LEVEL_WEIGHT;
import static dev.queueautoscale.domain.tuning.Constant.SAME_SIZE;
import static dev.queueautoscale.domain.tuning.Constant.SLOWED;
import static dev.queueautoscale.domain.tuning.Constant.SLOWER;
import static dev.queueautoscale.domain.tuning.Constant.SMALLER;

import dev.queueautoscale.domain.tuning.Tuning;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * The latest stretches of time in which jobs waited, oldest first.
 *
 * @param unbroken the seconds for which jobs have now been waiting without a break
 */
public record Stretches(List<Level> levels, double unbroken) {
  static final Stretches NONE = new Stretches(List.of(), 0);

  private static final int MOST = 64;

  /**
   * Fewer jobs show nothing. Ticks are joined up to this, so the list reaches back even for slow
   * jobs.
   */
  private static final double FEWEST_JOBS = 8;

  /** What growing to its present size did for a pool. */
  enum Growth {
    HELPED,
    SLOWED_JOBS,
    UNKNOWN
  }

  public Stretches {
    levels = List.copyOf(levels);
  }

  Stretches with(Level tick) {
    List<Level> next = new ArrayList<>(levels);
    int last = next.size() - 1;
    if (unbroken > 0
        && next.get(last).jobs() < FEWEST_JOBS
        && Math.abs(next.get(last).slots() - tick.slots()) < 0.5) {
      next.set(last, next.get(last).plus(tick));
    } else {
      next.add(tick);
    }
    return new Stretches(
        next.subList(Math.max(0, next.size() - MOST), next.size()), unbroken + tick.seconds());
  }

  Stretches broken() {
    return unbroken == 0 ? this : new Stretches(levels, 0);
  }

  /**
   * The shortest time up to now, within a factor {@code spread} of the present size, that has so
   * many jobs and seconds.
   */
  Optional<Level> latest(double jobs, double seconds, double spread) {
    Level sum = Level.NONE;
    for (int i = levels.size() - 1; i >= 0 && sum.seconds() < unbroken - 1e-6; i--) {
      if (!levels.get(i).sameSizeAs(levels.get(levels.size() - 1).slots(), spread)) {
        break;
      }
      sum = sum.plus(levels.get(i));
      if (sum.jobs() >= jobs && sum.seconds() >= seconds) {
        return Optional.of(sum);
      }
    }
    return Optional.empty();
  }

  /** Whether the latest few jobs took far less time than those of a level that ends with them. */
  boolean quickenedSince(Level level, Tuning tuning) {
    return latest(2 * FEWEST_JOBS, 0, tuning.of(SAME_SIZE))
        .filter(last -> tuning.of(SLOWED) * last.mostJobSeconds() < level.jobSeconds())
        .isPresent();
  }

  /**
   * Compares job time now with that of a smaller pool. It looks back no further than it must, so
   * jobs that got slower just before the pool grew are told from jobs that its growth slowed.
   */
  Growth growthTo(Level now, Tuning tuning) {
    Level sum = Level.NONE;
    for (Level earlier : smallerThan(now, tuning)) {
      sum = sum.plus(earlier);
      if (sum.slotSeconds() >= FEWEST_JOBS * now.jobSeconds()
          && sum.leastJobSeconds() * tuning.of(SLOWER) > now.jobSeconds()) {
        return Growth.HELPED;
      }
      if (sum.jobs() >= FEWEST_JOBS
          && sum.mostJobSeconds() * tuning.of(SLOWED) < now.jobSeconds()) {
        return Growth.SLOWED_JOBS;
      }
    }
    return Growth.UNKNOWN;
  }

  /** The last smaller size at which the pool stayed long enough to be measured. */
  Level before(Level now, Tuning tuning) {
    Level sum = Level.NONE;
    for (Level earlier : smallerThan(now, tuning)) {
      boolean same = sum.seconds() > 0 && sum.sameSizeAs(earlier.slots(), tuning.of(SAME_SIZE));
      boolean measured = sum.jobs() >= Math.max(tuning.of(LEVEL_JOBS), sum.slots());
      boolean changed =
          same && sum.leastJobSeconds() > tuning.of(SLOWED) * earlier.mostJobSeconds();
      if (sum.jobs() >= tuning.of(LEVEL_WEIGHT) || changed || (measured && !same)) {
        break;
      }
      sum = same ? sum.plus(earlier) : earlier;
    }
    return sum;
  }

  /** Latest first. */
  private List<Level> smallerThan(Level now, Tuning tuning) {
    List<Level> smaller = new ArrayList<>(levels);
    smaller.removeIf(level -> level.slots() > now.slots() / tuning.of(SMALLER));
    Collections.reverse(smaller);
    return smaller;
  }
}
