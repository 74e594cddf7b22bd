package dev.queueautoscale.domain.flow;

import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;

/**
 * Jobs in flight that are not our workers' work: those of other people's workers, and rows that a
 * dead worker left reserved.
 *
 * @param stillSeconds how long the queue has been empty with nothing starting or ending
 */
public record Unowned(long jobs, double stillSeconds) {
  static final Unowned NONE = new Unowned(0, 0);

  /**
   * Jobs that stand still for this long, and for several job times, are written off. If they were
   * real, their workers are asked to stop and finish them all the same.
   */
  private static final double STUCK_SECONDS = 60;

  private static final double STUCK_JOB_TIMES = 5;

  /** The {@code slots} are those of all our live workers. */
  Unowned next(Counters before, QueueReading now, long slots, double elapsed, Duration jobTime) {
    long inFlight = now.counters().inFlight().orElse(0);
    long surplus = Math.max(0, inFlight - slots);
    if (now.backlog() > 0) {
      return new Unowned(surplus, 0);
    }
    double still = inFlight > 0 && now.counters().equals(before) ? stillSeconds + elapsed : 0;
    boolean stuck = still > Math.max(STUCK_SECONDS, STUCK_JOB_TIMES * Seconds.of(jobTime));
    return new Unowned(stuck ? inFlight : Math.min(inFlight, Math.max(jobs, surplus)), still);
  }
}
