package dev.queueautoscale.domain.flow;

/** Seconds of work, and the jobs that they finished. Old evidence fades as new comes in. */
public record WorkTotals(double workSeconds, double jobs) {
  static final WorkTotals NONE = new WorkTotals(0, 0);

  /** Evidence loses a factor e of its weight in this time, so a change of mix shows in minutes. */
  private static final double MEMORY_SECONDS = 120;

  /** A mean of fewer jobs swings too much, so long jobs are remembered for longer. */
  private static final double FEWEST_REMEMBERED = 30;

  WorkTotals plus(double work, double finished) {
    return new WorkTotals(workSeconds + work, jobs + finished);
  }

  WorkTotals faded(double elapsed) {
    double kept =
        Math.max(
            Math.exp(-elapsed / MEMORY_SECONDS),
            Math.min(1, FEWEST_REMEMBERED / Math.max(1, jobs)));
    return new WorkTotals(workSeconds * kept, jobs * kept);
  }
}
