package dev.queueautoscale.domain.forecast;

/**
 * How fast jobs arrive.
 *
 * @param rate jobs per second
 * @param confidence from 0 to 1: the quality of the observed window, which no forecast changes
 * @param source how the rate was reached, for people
 * @param observed the rate before any forecast was blended in
 */
public record ArrivalEstimate(double rate, double confidence, String source, double observed) {
  public ArrivalEstimate(double rate, double confidence, String source) {
    this(rate, confidence, source, rate);
  }
}
