package dev.queueautoscale.domain.prewarm;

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

  /** Surges vary, and predictions err high, so this much of one is a hit. */
  private static final double HIT = 0.1;

  /** Two misses in a row take the share below what is acted on. */
  private static final double AFTER_MISS = 0.4;

  /** Where the surge can't be seen, the pool is shrunk until it can. */
  private static final double AFTER_UNSEEN = 0.75;

  private static final double LEAST_ACTED_ON = 0.2;

  double actedOn() {
    return share < LEAST_ACTED_ON ? 0 : share;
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
  Trust settled() {
    if (predicted == 0) {
      return this;
    }
    boolean hit = seen >= HIT * predicted || (hidden && queued);
    return new Trust(hit ? 1 : share * (hidden ? AFTER_UNSEEN : AFTER_MISS), 0, 0, false, false);
  }
}
