package dev.queueautoscale.domain.flow;

import static dev.queueautoscale.domain.tuning.Constant.CHANGE_SHARE;
import static dev.queueautoscale.domain.tuning.Constant.CHANGE_SHARE_LUMPY;

import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;

/**
 * The stretch between two readings of a workload, and what can be inferred from it.
 *
 * @param readySlots job slots that were past booting throughout
 * @param newSlots job slots that finished booting meanwhile
 * @param saturated whether a job waited all through it, so that every ready slot was busy and every
 *     departure was of a job that we had seen
 * @param stalled whether, besides, the front of the backlog hardly moved
 * @param unowned jobs in flight that are not our workers' work
 */
record Interval(
    double seconds,
    Turnover turnover,
    Counters before,
    Counters after,
    long slots,
    long readySlots,
    long newSlots,
    boolean saturated,
    boolean stalled,
    long unowned) {

  private static final double LEAST_SHOWN = 0.25;

  Flow flow(Duration jobTime) {
    double finished = finished();
    if (!complete() && busyIsSeen()) {
      // Jobs that came and went between two readings show only as busy workers.
      finished = Math.max(finished, ownBusySeconds() / Seconds.of(jobTime));
    }
    return new Flow(
        seconds, finished, (double) turnover.failed(), ownBusySeconds(), (double) slots * seconds);
  }

  Step step(JobTime jobTime, Flow flow, long growth) {
    double departed =
        busyIsSeen()
            ? Math.max(
                (double) turnover.departed(),
                flow.finished() + (double) Turnover.inFlightChange(before, after).orElse(0))
            : (double) turnover.departed();

    if (saturated || busyIsSeen()) {
      return new Step(
          seconds, ownBusySeconds(), departed, growth, readySlots, newSlots, true, saturated);
    }
    // Finished jobs tell the work only once it is known how long they take.
    boolean known = jobTime.measured();
    double work = known ? finished() * Seconds.of(jobTime.withRunning()) : 0;
    return new Step(
        seconds,
        Math.min((double) slots * seconds, work),
        departed,
        growth,
        readySlots,
        newSlots,
        known && complete(),
        false);
  }

  JobTime refine(JobTime earlier, Tuning tuning) {
    JobTime known = saturated ? earlier : earlier.flowing();
    if (complete()
        && (ownBusySeconds() > 0 || (busyIsSeen() && finished() > 0))
        && (saturated || busyIsSeen())) {
      boolean counted = busyIsSeen() || turnover.finished().isPresent();
      return known.withInferred(
          busySeconds(),
          counted ? finished() : (double) turnover.departed(),
          counted ? 0 : (double) newSlots,
          seconds,
          stallShare(tuning),
          tuning);
    }
    // Jobs that outnumber the slots cannot all have been long.
    double surelyFinished = (double) (turnover.departed() - slots);
    double mostWork = (double) slots * seconds;
    if (slots > 0
        && surelyFinished > 0
        && mostWork / surelyFinished < Seconds.of(known.withRunning())) {
      return known.unwatched().withInferred(mostWork, surelyFinished, 0, seconds, 0, tuning);
    }
    return saturated ? known : known.unwatched();
  }

  private double stallShare(Tuning tuning) {
    if (!stalled) {
      return 0;
    }
    return after.countsDepartures() ? tuning.of(CHANGE_SHARE) : tuning.of(CHANGE_SHARE_LUMPY);
  }

  /** Whether no job can have passed unseen. */
  private boolean complete() {
    return saturated || turnover.finished().isPresent();
  }

  private boolean busyIsSeen() {
    return before.inFlight().isPresent() && after.inFlight().isPresent();
  }

  private double ownBusySeconds() {
    return Math.max(0, busySeconds() - (double) unowned * seconds);
  }

  private double busySeconds() {
    double ready = saturated ? ((double) readySlots + (double) newSlots / 2) * seconds : 0;
    if (!busyIsSeen()) {
      return ready;
    }
    double seen =
        (double) (before.inFlight().getAsLong() + after.inFlight().getAsLong()) / 2 * seconds;
    // Workers that acknowledge a job early, or take long between jobs, are busier than they show.
    return turnover.departed() > 0 && seen < LEAST_SHOWN * ready ? ready : seen;
  }

  private double finished() {
    // A slot's first job is a departure that no job made room for.
    long started = Turnover.inFlightChange(before, after).orElse(saturated ? newSlots : 0);
    return (double) turnover.finished().orElse(Math.max(0, turnover.departed() - started));
  }
}
