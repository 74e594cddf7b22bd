package dev.queueautoscale.formats.html;

import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;

/**
 * Lines over the time of day, with one value a step. An absent value is a gap.
 *
 * @param start in Unix seconds
 * @param zone the time zone of its axis
 * @param mark a level to draw a dashed line at
 * @param unobserved the steps to shade
 */
public record Timeline(
    String caption,
    long start,
    long stepSeconds,
    String zone,
    List<Line> lines,
    OptionalDouble mark,
    List<Integer> unobserved) {
  /** A line of {@code trouble} is red. */
  public record Line(
      String label, boolean trouble, List<? extends Optional<? extends Number>> values) {}
}
