package dev.queueautoscale.domain.deadline;

import dev.queueautoscale.domain.flow.JobTime;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.flow.Step;
import dev.queueautoscale.domain.time.Seconds;

/**
 * Where only a backlog's length shows departures, a stream of arrivals hides them, and jobs seem to
 * take for ever. Live counts correct that within a boot. Late ones would first fill the pool.
 *
 * @param streaming whether jobs have kept coming while others waited or ran
 * @param levelSeconds for how long the backlog has not changed
 * @param shortestJob the lowest job time of late, in seconds
 */
public record Masking(boolean streaming, double levelSeconds, double shortestJob) {
  public static final Masking NONE = new Masking(false, 0, Double.MAX_VALUE);

  /** Counts may stand still for this long, and a batch take as long to show. */
  private static final double SETTLING_SECONDS = 15;

  private static final double DOUBLES_IN_SECONDS = 600;
  private static final double FEWEST_JOBS = 30;

  Masking next(Measurements measured, double lag) {
    if (lag == 0 || measured.latest().counters().countsDepartures()) {
      return NONE;
    }
    Step step = measured.step();
    boolean served = measured.boots().workers() > 0;
    double level = step.growth() == 0 && measured.backlog() > 0 ? levelSeconds + step.seconds() : 0;
    boolean goesOn = step.growth() > 0 && (served || waited(measured) > SETTLING_SECONDS);
    boolean over = level > SETTLING_SECONDS || (!served && measured.backlog() == 0);
    boolean streams = goesOn || (streaming && !over);
    JobTime job = measured.jobTime();
    double relaxed =
        streams
            ? Math.min(
                Double.MAX_VALUE, shortestJob * Math.pow(2, step.seconds() / DOUBLES_IN_SECONDS))
            : Double.MAX_VALUE;
    double shortest =
        job.inferred().jobs() < FEWEST_JOBS
            ? (streams ? relaxed : shortestJob)
            : Math.min(relaxed, Seconds.of(job.withRunning()));
    return new Masking(streams, level, shortest);
  }

  /**
   * The longest job time that is believed. In a stream it grows only as the backlog fails to clear,
   * and before any job has ended, only as the first ones run.
   */
  double longestJob(Measurements measured, int concurrency, double reaction) {
    JobTime job = measured.jobTime();
    if (streaming && shortestJob < Double.MAX_VALUE) {
      return shortestJob * Math.pow(2, waited(measured) / reaction);
    }
    double ranFor =
        job.inferred().workSeconds() / Math.max(1, measured.boots().workers() * concurrency);
    return job.measured() ? Double.MAX_VALUE : Math.max(Seconds.of(job.ofFinished()), 2 * ranFor);
  }

  /** A backlog that shrinks says nothing of the arrivals behind it. */
  boolean hidesArrivals(Step step) {
    return streaming && step.saturated() && step.growth() <= 0;
  }

  private static double waited(Measurements measured) {
    return Seconds.of(measured.waiting().oldestAge(measured.at()));
  }
}
