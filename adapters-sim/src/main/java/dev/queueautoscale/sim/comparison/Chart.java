package dev.queueautoscale.sim.comparison;

import static java.util.stream.Collectors.joining;

import dev.queueautoscale.sim.world.Timeline;
import java.util.List;
import java.util.Locale;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;

/** One line over time, as inline SVG that needs no script. */
final class Chart {
  private static final int WIDTH = 460;
  private static final int HEIGHT = 110;
  private static final int LEFT = 44;
  private static final int TOP = 8;

  private Chart() {}

  /**
   * Draws a chart from zero to {@code top}; what lies above is cut off.
   *
   * @param mark a level to draw a dashed line at
   */
  static String of(
      String caption,
      List<Timeline.Point> points,
      ToDoubleFunction<Timeline.Point> value,
      double top,
      OptionalDouble mark) {
    double end = points.isEmpty() ? 1 : points.get(points.size() - 1).second();
    double ceiling = Math.max(1, Math.ceil(top));
    DoubleUnaryOperator y = level -> TOP + HEIGHT * (1 - Math.min(1, level / ceiling));
    String line =
        points.stream()
            .map(
                point ->
                    String.format(
                        Locale.ROOT,
                        "%.1f,%.1f",
                        LEFT + WIDTH * point.second() / end,
                        y.applyAsDouble(value.applyAsDouble(point))))
            .collect(joining(" "));
    String dashed =
        mark.stream()
            .mapToObj(
                level ->
                    String.format(
                        Locale.ROOT,
                        "<path class=\"mark\" d=\"M%d %.1fh%d\"/>",
                        LEFT,
                        y.applyAsDouble(level),
                        WIDTH))
            .collect(joining());
    return String.format(
        Locale.ROOT,
        """
        <figure><figcaption>%1$s</figcaption><svg viewBox="0 0 510 140" role="img" aria-label="%1$s">
        <path class="axis" d="M44 8v110h460"/><polyline points="%2$s"/>%3$s
        <text x="39" y="14" text-anchor="end">%4$.0f</text><text x="39" y="120" text-anchor="end">0</text>
        <text x="274" y="134" text-anchor="middle">%5$s</text><text x="504" y="134" text-anchor="end">%6$s</text></svg></figure>
        """,
        caption,
        line,
        dashed,
        ceiling,
        time(end / 2, end),
        time(end, end));
  }

  private static String time(double seconds, double end) {
    return end > 7200
        ? String.format(Locale.ROOT, "%.1f h", seconds / 3600)
        : String.format(Locale.ROOT, "%.1f min", seconds / 60);
  }
}
