package dev.queueautoscale.domain.flow;

import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;

/**
 * The stretch between two readings of a workload, and what can be inferred from it.
 *
 * @param readySlots job slots that were past booting throughout
 * @param newSlots job slots that finished booting meanwhile
 * @param saturated whether a job waited all through it, so that every ready slot was busy and every
 *     departure was of a job that we had seen
 */
record Interval(
    double seconds,
    Turnover turnover,
    Counters before,
    Counters after,
    long slots,
    long readySlots,
    long newSlots,
    boolean saturated) {

  Flow flow(Duration jobTime) {
    double finished = finished();
    if (!complete() && busyIsSeen()) {
      // Jobs that came and went between two readings show only as busy workers.
      finished = Math.max(finished, busySeconds() / Seconds.of(jobTime));
    }
    return new Flow(
        seconds, finished, (double) turnover.failed(), busySeconds(), (double) slots * seconds);
  }

  JobTime refine(JobTime known) {
    if (complete() && busySeconds() > 0 && (saturated || busyIsSeen())) {
      return known.withInferred(busySeconds(), finished(), seconds);
    }
    // Jobs that outnumber the slots cannot all have been long.
    double surelyFinished = (double) (turnover.departed() - slots);
    double mostWork = (double) slots * seconds;
    if (slots > 0 && surelyFinished > 0 && mostWork / surelyFinished < Seconds.of(known.mean())) {
      return known.withInferred(mostWork, surelyFinished, seconds);
    }
    return known;
  }

  /** Whether no job can have passed unseen. */
  private boolean complete() {
    return saturated || turnover.finished().isPresent();
  }

  private boolean busyIsSeen() {
    return before.inFlight().isPresent() && after.inFlight().isPresent();
  }

  private double busySeconds() {
    if (busyIsSeen()) {
      return (double) (before.inFlight().getAsLong() + after.inFlight().getAsLong()) / 2 * seconds;
    }
    return saturated ? (double) readySlots * seconds : 0;
  }

  private double finished() {
    // A slot's first job is a departure that no job made room for.
    long started = Turnover.inFlightChange(before, after).orElse(saturated ? newSlots : 0);
    return (double) turnover.finished().orElse(Math.max(0, turnover.departed() - started));
  }
}
