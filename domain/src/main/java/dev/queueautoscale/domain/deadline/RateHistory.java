package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.IDLE_CHANCE;
import static dev.queueautoscale.domain.tuning.Constant.LULL_EXPECTED;
import static dev.queueautoscale.domain.tuning.Constant.LULL_SHARE;
import static dev.queueautoscale.domain.tuning.Constant.SHORTEST_SPAN;

import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.flow.Step;
import dev.queueautoscale.domain.forecast.ArrivalEstimate;
import dev.queueautoscale.domain.forecast.ForecastBlend;
import dev.queueautoscale.domain.forecast.ForecastSettings;
import dev.queueautoscale.domain.forecast.RatePoint;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/**
 * The measured arrivals: smoothed for now, and as at most 30 points for the forecaster.
 *
 * @param lull what has come since arrivals last kept up with {@code smoothed}
 * @param open what has come since the last point
 */
public record RateHistory(Intake smoothed, Intake lull, Intake open, List<Point> points) {
  static final RateHistory NONE = new RateHistory(Intake.NONE, Intake.NONE, Intake.NONE, List.of());
  private static final int MOST_POINTS = 30;

  /** The intake of the stretch that ended {@code at}. */
  public record Point(Instant at, Intake intake) {}

  public RateHistory {
    points = List.copyOf(points);
  }

  RateHistory with(Intake latest, Measurements measured, int draining, Pace pace, Duration span) {
    if (latest.seconds() <= 0) {
      return this;
    }
    double kept = Math.exp(-latest.seconds() / pace.smoothing());
    Intake faded =
        smoothed.times(kept).plus(latest.times((1 - kept) * pace.smoothing() / latest.seconds()));
    Intake quiet = lullWith(latest, measured.step(), pace);
    if (isOver(quiet, pace)) {
      faded = quiet.times(pace.tuning().of(SHORTEST_SPAN) * pace.smoothing() / quiet.seconds());
      quiet = Intake.NONE;
    }
    if (measured.backlog() == 0 && pace.slowness() == 0) {
      faded = nearBusy(faded, latest, draining, pace);
    }
    Instant now = measured.at();
    Intake sum = open.plus(latest);
    if (sum.seconds() < Seconds.of(span) / MOST_POINTS - latest.seconds() / 2) {
      return new RateHistory(faded, quiet, sum, points);
    }
    List<Point> next = new ArrayList<>(points);
    next.add(new Point(now, sum));
    next.removeIf(point -> !point.at().isAfter(now.minus(span)));
    return new RateHistory(
        faded,
        quiet,
        Intake.NONE,
        next.subList(Math.max(0, next.size() - MOST_POINTS), next.size()));
  }

  /** A guess at unseen work is no evidence of a lull. Behind a backlog, arrivals can be counted. */
  private Intake lullWith(Intake latest, Step step, Pace pace) {
    double arrived = step.departed() + (double) step.growth();
    Intake quiet = lull.plus(step.saturated() ? new Intake(step.seconds(), 0, arrived) : latest);
    boolean low = quiet.jobs(pace.job()) < pace.tuning().of(LULL_SHARE) * expected(quiet, pace);
    return low && step.whole() ? quiet : Intake.NONE;
  }

  /**
   * Whether a lull has lasted so long that what raised the rate was a batch, or a surge that is
   * over.
   */
  private boolean isOver(Intake quiet, Pace pace) {
    Tuning tuning = pace.tuning();
    return quiet.seconds() >= pace.hold() && expected(quiet, pace) >= tuning.of(LULL_EXPECTED);
  }

  private double expected(Intake quiet, Pace pace) {
    return load(pace) / pace.job() * quiet.seconds();
  }

  /** With nothing waiting, the load is within chance of the slots that are busy. */
  private static Intake nearBusy(Intake faded, Intake latest, int draining, Pace pace) {
    // A long job that a stopped worker is finishing says nothing of the jobs to come.
    double busy =
        Math.max(0, latest.busySeconds() / latest.seconds() - (1 - pace.jitter()) * draining);
    double most =
        (busy + pace.tuning().of(IDLE_CHANCE) * pace.jitter() * Math.sqrt(busy + 1))
            * faded.seconds();
    return faded.jobs(pace.job()) * pace.job() > most
        ? new Intake(faded.seconds(), most, 0)
        : faded;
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
