package dev.queueautoscale.application.summary;

import java.util.List;
import java.util.Optional;

/**
 * How a workload's target came about.
 *
 * @param inputs absent while its queues can't be read
 * @param terms the reasons to have workers, of which the first of the largest wins
 * @param limits what then moved the target, in order
 * @param remedies what would let the SLA be met, where something stands in the way
 */
public record Explanation(
    Optional<Inputs> inputs, List<Step> terms, List<Step> limits, List<String> remedies) {
  /**
   * What sizing took to be so. All are estimates.
   *
   * @param arrivalRate jobs a second, as observed
   * @param forecastRate the same with the forecast blended in, which is what the pool is sized for
   * @param jobSecondsMeasured false while the job time is only a guess
   * @param ageIsLowerBound whether the oldest job was there before watching began
   * @param ageIsEstimate whether its age is inferred from counts
   */
  public record Inputs(
      Optional<Double> arrivalRate,
      Optional<Double> forecastRate,
      double jobSeconds,
      boolean jobSecondsMeasured,
      double bootSeconds,
      int concurrency,
      boolean ageIsLowerBound,
      boolean ageIsEstimate,
      long delayedJobs) {}

  /** A number of workers, and why. */
  public record Step(int workers, String text) {}
}
