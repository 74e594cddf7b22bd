package dev.queueautoscale.domain.deadline;

/**
 * How much is held back against chance. A stricter percentile holds back more.
 *
 * @param budgetShare the share of the SLA that a job is planned to wait
 * @param deviations standard deviations of bad luck that are allowed for
 */
record Margin(double budgetShare, double deviations) {
  /** The deviations keep the ratios of the normal quantiles. */
  static Margin of(int percentile) {
    return switch (percentile) {
      case 50 -> new Margin(0.9, 0);
      case 75 -> new Margin(0.85, 0.4);
      case 90 -> new Margin(0.8, 0.8);
      case 95 -> new Margin(0.75, 1);
      default -> new Margin(0.65, 1.4);
    };
  }

  /** Pickups are about Poisson, so those of n jobs vary by √n. */
  double cover(double jobs) {
    return jobs + deviations * Math.sqrt(jobs);
  }
}
