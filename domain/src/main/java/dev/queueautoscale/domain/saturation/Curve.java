package dev.queueautoscale.domain.saturation;

import static dev.queueautoscale.domain.tuning.Constant.AS_MANY;
import static dev.queueautoscale.domain.tuning.Constant.LEVEL_WEIGHT;
import static dev.queueautoscale.domain.tuning.Constant.SAME_SIZE;
import static dev.queueautoscale.domain.tuning.Constant.SURPRISE;

import dev.queueautoscale.domain.tuning.Tuning;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * Throughput against pool size, as measured at a few sizes, oldest first. It is taken to rise in
 * proportion up to a knee, and from there to stay level or sink.
 */
public record Curve(List<Level> levels) {
  /** How much of its throughput a pool twice the knee may lose, by 1 / (1 + this). */
  private static final double[] THRASHING = {0, 0, 0.1, 0.25, 0.5};

  private static final double KNEE_STEP = 1.06;
  private static final int MOST_LEVELS = 12;

  /** One shape, and the log of how much less likely it is than a perfect fit. */
  private record Fit(double knee, double misfit) {}

  public Curve {
    levels = List.copyOf(levels);
  }

  /**
   * Adds a measurement. Old ones that no curve reconciles with it are of other jobs or a stronger
   * database, and are forgotten.
   */
  Curve with(Level measured, Tuning tuning) {
    double mostJobs = tuning.of(LEVEL_WEIGHT);
    List<Level> kept = new ArrayList<>(levels);
    Level latest = measured.atMost(mostJobs);
    while (kept.size() >= MOST_LEVELS
        || (!kept.isEmpty() && surprise(kept, latest) > tuning.of(SURPRISE))) {
      kept.remove(0);
    }
    for (Level same : List.copyOf(kept)) {
      if (Math.abs(same.slots() / measured.slots() - 1) < KNEE_STEP - 1) {
        kept.remove(same);
        latest = latest.plus(same).atMost(mostJobs);
      }
    }
    kept.add(latest);
    return new Curve(kept);
  }

  Curve upTo(double slots) {
    return new Curve(levels.stream().filter(level -> level.slots() <= slots).toList());
  }

  Level latest() {
    return levels.get(levels.size() - 1);
  }

  double longestJobSeconds() {
    return levels.stream().mapToDouble(Level::jobSeconds).max().orElse(0);
  }

  double fewestSlots() {
    return levels.stream().mapToDouble(Level::slots).min().orElse(0);
  }

  double mostSlots() {
    return levels.stream().mapToDouble(Level::slots).max().orElse(0);
  }

  /** The slots that the knee is under with this probability. */
  double knee(double probability) {
    List<Fit> fits = fits(levels);
    double best = best(fits);
    double left =
        probability * fits.stream().mapToDouble(fit -> Math.exp(best - fit.misfit())).sum();
    for (Fit fit : fits) {
      left -= Math.exp(best - fit.misfit());
      if (left <= 0) {
        return fit.knee();
      }
    }
    return mostSlots();
  }

  /**
   * Below a knee that is not sharp, throughput falls off slowly. This is the last well-measured
   * size that did clearly worse than larger ones, before the first that did not.
   */
  double tooFewSlots(Tuning tuning) {
    double tooFew = 0;
    for (Level level : levels.stream().sorted(Comparator.comparingDouble(Level::slots)).toList()) {
      if (level.jobs() > tuning.of(LEVEL_WEIGHT) - 1) {
        if (level.rate() >= tuning.of(AS_MANY) * larger(level, tuning).rate()) {
          break;
        }
        tooFew = level.slots();
      }
    }
    return tooFew;
  }

  /** The smallest size that did about as well as the larger ones. */
  double enoughSlots(Tuning tuning) {
    return levels.stream()
        .filter(level -> level.rate() >= tuning.of(AS_MANY) * larger(level, tuning).rate())
        .mapToDouble(Level::slots)
        .min()
        .orElse(0);
  }

  private Level larger(Level level, Tuning tuning) {
    return levels.stream()
        .filter(other -> other.slots() > tuning.of(SAME_SIZE) * level.slots())
        .reduce(Level.NONE, Level::plus);
  }

  private static double surprise(List<Level> known, Level latest) {
    return best(fits(Stream.concat(known.stream(), Stream.of(latest)).toList()))
        - best(fits(known));
  }

  private static double best(List<Fit> fits) {
    return fits.stream().mapToDouble(Fit::misfit).min().orElseThrow();
  }

  /**
   * Knees from half the smallest pool to twice the largest, since those beyond fit no differently.
   */
  private static List<Fit> fits(List<Level> levels) {
    Curve curve = new Curve(levels);
    List<Fit> fits = new ArrayList<>();
    for (double knee = curve.fewestSlots() / 4; knee <= 2 * curve.mostSlots(); knee *= KNEE_STEP) {
      for (double thrashing : THRASHING) {
        fits.add(new Fit(knee, misfit(levels, knee, thrashing)));
      }
    }
    return fits;
  }

  /** Half the Poisson deviance, at the job time that fits best. */
  private static double misfit(List<Level> levels, double knee, double thrashing) {
    double work = 0;
    double jobs = 0;
    double misfit = 0;
    for (Level level : levels) {
      double crowding = Math.max(1, level.slots() / knee);
      double done = level.slotSeconds() / crowding / (1 + thrashing * (crowding - 1));
      work += done;
      jobs += level.jobs();
      misfit += level.jobs() > 0 ? level.jobs() * Math.log(level.jobs() / done) : 0;
    }
    return jobs > 0 ? misfit - jobs * Math.log(jobs / work) : 0;
  }
}
