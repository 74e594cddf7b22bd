package dev.queueautoscale.domain.flow;

import static dev.queueautoscale.domain.tuning.Constant.CHANGE_DEVIATIONS;
import static dev.queueautoscale.domain.tuning.Constant.CHANGE_SECONDS;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.util.List;

/**
 * The mean time that a job takes.
 *
 * @param timed the jobs that the source has timed
 * @param inferred busy slot-seconds and the jobs finished in them, which stays right while long
 *     jobs are still running, when a mean of finished jobs does not
 * @param latest the same since the front of the backlog stalled, to notice a sudden change
 * @param latestSeconds how long {@code latest} has been gathered for
 * @param setAside what {@code inferred} was before a stall, until enough jobs have confirmed a
 *     change
 * @param owed first jobs of new slots that have yet to be seen
 */
public record JobTime(
    WorkTotals timed,
    WorkTotals inferred,
    WorkTotals latest,
    double latestSeconds,
    WorkTotals setAside,
    double owed) {
  static final JobTime UNKNOWN = of(WorkTotals.NONE, WorkTotals.NONE);
  private static final double GUESS_SECONDS = 2;
  private static final double SHORTEST_SECONDS = 1e-4;

  /** Inferred counts are rough, so it takes a few jobs to make a measurement. */
  private static final double FEWEST_INFERRED = 5;

  public static JobTime of(WorkTotals timed, WorkTotals inferred) {
    return new JobTime(timed, inferred, WorkTotals.NONE, 0, WorkTotals.NONE, 0);
  }

  public boolean measured() {
    return timed.jobs() > 0 || inferred.jobs() >= FEWEST_INFERRED;
  }

  /** The mean of finished jobs; 2 s until measured. */
  public Duration ofFinished() {
    return duration(
        timed.jobs() > 0
            ? timed.workSeconds() / timed.jobs()
            : measured() ? inferredSeconds() : GUESS_SECONDS);
  }

  /** The mean with running jobs counted, which can only be too low while none has finished. */
  public Duration withRunning() {
    if (inferred.jobs() >= FEWEST_INFERRED) {
      return duration(inferredSeconds());
    }
    return duration(
        Math.max(Seconds.of(ofFinished()), inferred.workSeconds() / (inferred.jobs() + 1)));
  }

  JobTime withSamples(List<Duration> samples, double elapsed, Tuning tuning) {
    return new JobTime(
        timed
            .faded(elapsed, tuning)
            .plus(samples.stream().mapToDouble(Seconds::of).sum(), samples.size()),
        inferred,
        latest,
        latestSeconds,
        setAside,
        owed);
  }

  /**
   * Adds one interval's evidence.
   *
   * @param firstJobs pickups among {@code moved} by slots that had just booted, which no job made
   *     room for
   * @param stallShare under what share of the expected jobs they have changed; 0 while the front of
   *     the backlog moves
   */
  JobTime withInferred(
      double work,
      double moved,
      double firstJobs,
      double elapsed,
      double stallShare,
      Tuning tuning) {
    // First jobs may show a tick later than they are expected, so the debt is carried.
    double due = owed + firstJobs;
    WorkTotals all = inferred.faded(elapsed, tuning).plus(work, Math.max(0, moved - due));
    WorkTotals aside = all.jobs() < FEWEST_INFERRED ? setAside : WorkTotals.NONE;
    if (stallShare == 0 || due > 0) {
      // Neither a few long jobs that outlast a burst nor a growing pool shows a change of kind.
      return new JobTime(timed, all, WorkTotals.NONE, 0, aside, Math.max(0, due - moved));
    }
    WorkTotals recent = latest.plus(work, moved);
    double expected = recent.workSeconds() / Seconds.of(withRunning());
    boolean changed =
        latestSeconds + elapsed >= tuning.of(CHANGE_SECONDS)
            && recent.jobs() + tuning.of(CHANGE_DEVIATIONS) * Math.sqrt(expected)
                < stallShare * expected;
    return changed
        ? new JobTime(timed, recent, WorkTotals.NONE, 0, inferred.plus(aside), 0)
        : new JobTime(timed, all, recent, latestSeconds + elapsed, aside, 0);
  }

  /** Whether it rests on a stall, which a few long jobs among short ones cause as well. */
  public boolean stalled() {
    return setAside.jobs() > 0 && inferred.jobs() < FEWEST_INFERRED;
  }

  /** Once no job is kept waiting. A stall that ended so soon was not a change of kind. */
  JobTime flowing() {
    return new JobTime(
        timed, inferred.plus(setAside), latest, latestSeconds, WorkTotals.NONE, owed);
  }

  /** After an interval in which jobs may have passed unseen, first jobs among them. */
  JobTime unwatched() {
    return of(timed, inferred);
  }

  private double inferredSeconds() {
    return inferred.workSeconds() / inferred.jobs();
  }

  private static Duration duration(double seconds) {
    return Seconds.duration(Math.max(SHORTEST_SECONDS, seconds));
  }
}
