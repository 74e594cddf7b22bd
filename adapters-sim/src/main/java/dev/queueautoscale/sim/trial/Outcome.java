package dev.queueautoscale.sim.trial;

import dev.queueautoscale.domain.count.Figure;
import dev.queueautoscale.domain.count.Verdict;
import java.time.Duration;

/** How one pool did, or would have done, under one SLA. */
record Outcome(Duration sla, Workers workers, Figure onTimePercent, Verdict verdict) {
  /** The workers that were alive, booting and draining ones included. */
  record Workers(long workerSeconds, int peak) {
    static final Workers NONE = new Workers(0, 0);

    Workers plus(int alive, int seconds) {
      return new Workers(workerSeconds + (long) alive * seconds, Math.max(peak, alive));
    }

    double hours() {
      return (double) workerSeconds / 3600;
    }
  }

  boolean missed() {
    return verdict == Verdict.MISSED;
  }
}
