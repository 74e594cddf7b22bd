package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.BUSY_WAIT;
import static dev.queueautoscale.domain.tuning.Constant.FALL_BAND;
import static dev.queueautoscale.domain.tuning.Constant.LEARNING_BASE;
import static dev.queueautoscale.domain.tuning.Constant.LEARNING_BASE_WHEN_SLOW;
import static dev.queueautoscale.domain.tuning.Constant.LEARNING_GROWTH;
import static dev.queueautoscale.domain.tuning.Constant.RISE_BAND;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;

/** Keeps a pool from chasing noise. Only a deadline raises it at once. */
final class Damping {
  private final int workers;
  private final Measurements measured;
  private final Pace pace;

  Damping(int workers, Measurements measured, Pace pace) {
    this.workers = workers;
    this.measured = measured;
    this.pace = pace;
  }

  /** The waiting jobs alone need {@code urgent} workers. */
  Decision rise(Decision wanted, int urgent, int ready) {
    Decision decision = wanted;
    if (urgent <= workers
        && wanted.target() > workers
        && wanted.target() - workers
            <= pace.tuning().of(RISE_BAND) * Math.sqrt(workers) * (1 - pace.slowness())) {
      decision = decision.limitedBy(new Limit.DeadBand(workers));
    }
    int base =
        (int)
            (pace.tuning().of(LEARNING_BASE)
                + (int)
                    ((pace.tuning().of(LEARNING_BASE_WHEN_SLOW) - pace.tuning().of(LEARNING_BASE))
                        * pace.slowness()));
    // With jobs overdue, growth can't wait for a first pickup that the source may never show.
    boolean overdue = Seconds.of(measured.oldestAge().orElse(Duration.ZERO)) > pace.budget();
    int proven =
        overdue ? measured.boots().dueAt(measured.at(), Seconds.duration(pace.boot())) : ready;
    int most = Math.max(workers, (int) pace.tuning().of(LEARNING_GROWTH) * Math.max(base, proven));
    return !measured.jobTime().measured() && decision.target() > most
        ? decision.limitedBy(new Limit.Learning(most))
        : decision;
  }

  Decision fall(Decision wanted, int recentNeed) {
    if (wanted.target() >= workers) {
      return wanted;
    }
    if (measured.step().saturated()
        && Seconds.of(measured.oldestAge().orElse(Duration.ZERO))
            > pace.tuning().of(BUSY_WAIT) * pace.budget()) {
      return wanted.limitedBy(new Limit.Busy(workers));
    }
    int needed = Math.min(workers, Math.max(recentNeed, wanted.target()));
    boolean close =
        needed > 0
            && needed < workers
            && workers - needed <= pace.tuning().of(FALL_BAND) * Math.sqrt(workers);
    return wanted.limitedBy(close ? new Limit.DeadBand(workers) : new Limit.RecentNeed(needed));
  }
}
