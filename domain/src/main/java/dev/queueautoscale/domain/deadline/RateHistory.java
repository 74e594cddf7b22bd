package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.SHORTEST_SPAN;

import dev.queueautoscale.domain.forecast.ArrivalEstimate;
import dev.queueautoscale.domain.forecast.ForecastBlend;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.forecast.RatePoint;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The measured arrivals: smoothed for now, and as at most 30 points for the forecaster.
 *
 * @param open what has come since the last point
 */
public record RateHistory(Intake smoothed, Intake open, List<Point> points) {
  static final RateHistory NONE = new RateHistory(Intake.NONE, Intake.NONE, List.of());
  private static final int MOST_POINTS = 30;

  /** The intake of the stretch that ended {@code at}. */
  public record Point(Instant at, Intake intake) {}

  public RateHistory {
    points = List.copyOf(points);
  }

  RateHistory with(Intake latest, Instant now, Pace pace, Duration span) {
    if (latest.seconds() <= 0) {
      return this;
    }
    double kept = Math.exp(-latest.seconds() / pace.smoothing());
    Intake faded =
        smoothed.times(kept).plus(latest.times((1 - kept) * pace.smoothing() / latest.seconds()));
    Intake sum = open.plus(latest);
    if (sum.seconds() < Seconds.of(span) / MOST_POINTS - latest.seconds() / 2) {
      return new RateHistory(faded, sum, points);
    }
    List<Point> next = new ArrayList<>(points);
    next.add(new Point(now, sum));
    next.removeIf(point -> !point.at().isAfter(now.minus(span)));
    return new RateHistory(
        faded, Intake.NONE, next.subList(Math.max(0, next.size() - MOST_POINTS), next.size()));
  }

  /** The job slots that the smoothed arrivals keep busy. */
  double load(Pace pace) {
    return smoothed.seconds() > 0
        ? Math.max(0, smoothed.jobs(pace.job())) * pace.job() / smoothed.seconds()
        : 0;
  }

  /** Its confidence is how much of the smoothing span has been observed. */
  ArrivalEstimate estimate(Pace pace, ForecastSettings forecast) {

    double rate =
        Math.max(0, smoothed.jobs(pace.job()))
            / Math.max(smoothed.seconds(), pace.tuning().of(SHORTEST_SPAN) * pace.smoothing());
    List<RatePoint> history =
        points.stream()
            .map(
                point ->
                    new RatePoint(
                        Seconds.unix(point.at()),
                        Math.max(0, point.intake().jobs(pace.job())) / point.intake().seconds()))
            .toList();
    return ForecastBlend.apply(
        new ArrivalEstimate(
            rate,
            Math.min(1, smoothed.seconds() / pace.smoothing()),
            "measured: " + Figures.twoPlaces(rate) + "/s"),
        history,
        forecast);
  }
}
