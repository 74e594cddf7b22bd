package dev.queueautoscale.application.history;

import dev.queueautoscale.domain.count.Figure;
import dev.queueautoscale.domain.count.JobFigures;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * A subject's past, as one value a step from {@code start} on. An absent value is a gap. Ages, the
 * backlog and workers are each step's peak.
 *
 * @param arrivalRate jobs a second, as counted
 * @param partial whether jobs may have passed unseen, so that counts and shares are lower bounds
 * @param observed the share of each step that was
 */
public record Curves(
    Instant start,
    long stepSeconds,
    List<Optional<Double>> oldestJobAge,
    List<Optional<Long>> pending,
    List<Optional<Long>> currentWorkers,
    List<Optional<Long>> targetWorkers,
    List<Optional<Double>> arrivalRate,
    List<Boolean> partial,
    List<Optional<Double>> forecastRate,
    List<Optional<Double>> failuresPerMinute,
    List<Optional<Double>> jobs,
    List<Optional<Double>> lateJobs,
    List<Optional<Double>> onTimePercent,
    List<Double> observed) {
  /**
   * One step.
   *
   * @param shown for levels and rates: its own slice, or the next one if that reaches back over it
   */
  private record Point(Slice shown, JobFigures rates, JobFigures own, double observed) {
    Optional<Double> perSecond(Figure count, double seconds) {
      long ms = shown.counts().coverage().observedMs();
      return count
          .value()
          .filter(any -> ms > 0)
          .map(jobs -> round(1000 * seconds * jobs / (double) ms));
    }

    Optional<Long> level(ToLongFunction<Levels> which) {
      return Optional.of(which.applyAsLong(shown.levels()))
          .filter(value -> value != Levels.UNKNOWN);
    }

    Optional<Double> forecast() {
      return Optional.of(shown.usage())
          .filter(usage -> usage.forecastMs() > 0)
          .map(usage -> round((double) usage.forecastMilliJobs() / (double) usage.forecastMs()));
    }
  }

  /** The history's last sample is of {@code end}. */
  static Curves of(HistoryStore.Steps steps, Instant end) {
    List<Point> points = points(steps, end);
    return new Curves(
        steps.start(),
        steps.step().toSeconds(),
        each(points, point -> point.level(Levels::oldestAgeMs).map(ms -> (double) ms / 1000)),
        each(points, point -> point.level(Levels::pending)),
        each(points, point -> point.level(Levels::workers)),
        each(points, point -> point.level(Levels::target)),
        each(points, point -> point.perSecond(point.rates.arrivals().unlessVoid(), 1)),
        each(points, point -> point.rates.arrivals().precision() == Figure.Precision.AT_LEAST),
        each(points, Point::forecast),
        each(points, point -> point.perSecond(point.rates.failedJobs(), 60)),
        each(points, point -> point.own.jobs().unlessVoid().value()),
        each(points, point -> point.own.lateJobs().value()),
        each(points, point -> point.own.onTimePercent().value()),
        each(points, Point::observed));
  }

  private static List<Point> points(HistoryStore.Steps steps, Instant end) {
    long stepMs = steps.step().toMillis();
    List<Point> points = new ArrayList<>();
    for (int i = 0; i < steps.slices().size(); i++) {
      int source = reaching(steps.cluster(), i, stepMs);
      Slice shown = steps.slices().get(source);
      long clusterMs = steps.cluster().get(source).recordedMs();
      long startMs = steps.start().toEpochMilli() + i * stepMs;
      long passedMs = Math.max(1, Math.min(stepMs, end.toEpochMilli() - startMs));
      // Samples don't fall on the edges of steps, so a step can lack one of them and be whole.
      long slackMs = Sampling.LONGEST_PERIOD.toMillis() + 1000;
      long stretchMs =
          clusterMs > 0 && clusterMs + slackMs >= passedMs
              ? clusterMs
              : Math.max(passedMs, clusterMs);
      double observed = 1 - (double) shown.unobservedMs(stretchMs, clusterMs) / (double) stretchMs;
      points.add(
          new Point(
              shown,
              JobFigures.of(shown.counts(), 0),
              JobFigures.of(steps.slices().get(i).counts(), 0),
              (double) Math.round(100 * Math.max(0, observed)) / 100));
    }
    return points;
  }

  /** Where samples are further apart than steps, the step whose sample covers this one. */
  private static int reaching(List<Slice> cluster, int step, long stepMs) {
    for (int i = step;
        i < cluster.size() && (i - step) * stepMs <= Sampling.LONGEST_PERIOD.toMillis();
        i++) {
      Slice slice = cluster.get(i);
      if (slice.recordedMs() > 0) {
        return slice.counts().coverage().observedMs() >= (i - step) * stepMs ? i : step;
      }
    }
    return step;
  }

  private static <T> List<T> each(List<Point> points, Function<Point, T> value) {
    return points.stream().map(value).toList();
  }

  private static double round(double value) {
    return (double) Math.round(1000 * value) / 1000;
  }
}
