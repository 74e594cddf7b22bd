package dev.queueautoscale.domain.prewarm;

import static dev.queueautoscale.domain.tuning.Constant.LEAST_TRUST;
import static dev.queueautoscale.domain.tuning.Constant.TRUST_AFTER_MISS;
import static dev.queueautoscale.domain.tuning.Constant.TRUST_AFTER_UNSEEN;
import static dev.queueautoscale.domain.tuning.Constant.TRUST_HIT;

import dev.queueautoscale.domain.tuning.Tuning;

/**
 * How far predictions are acted on, by how the last ones came out.
 *
 * @param share of the predicted workers that are started
 * @param predicted jobs foretold for the surge under way
 * @param seen jobs that surely came in it
 * @param hidden whether idle workers may have hidden others
 * @param queued whether jobs have had to wait in it
 */
public record Trust(double share, double predicted, double seen, boolean hidden, boolean queued) {
  static final Trust FULL = new Trust(1, 0, 0, false, false);

  double actedOn(Tuning tuning) {
    return share < tuning.of(LEAST_TRUST) ? 0 : share;
  }

  Trust during(double expected, Arrivals came) {
    return new Trust(
        share,
        predicted + expected,
        seen + (came.certain() ? came.jobs() : 0),
        hidden || !came.certain(),
        queued || came.queued());
  }

  /** Once a surge is over. Predictions are scored even while not acted on, so trust can return. */
  Trust settled(Tuning tuning) {
    if (predicted == 0) {
      return this;
    }
    boolean hit = seen >= tuning.of(TRUST_HIT) * predicted || (hidden && queued);
    return new Trust(
        hit ? 1 : share * (hidden ? tuning.of(TRUST_AFTER_UNSEEN) : tuning.of(TRUST_AFTER_MISS)),
        0,
        0,
        false,
        false);
  }
}
