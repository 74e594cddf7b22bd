package dev.queueautoscale.domain.deadline;

import static dev.queueautoscale.domain.tuning.Constant.FALL_BAND;
import static dev.queueautoscale.domain.tuning.Constant.LEARNING_BASE;
import static dev.queueautoscale.domain.tuning.Constant.LEARNING_BASE_WHEN_SLOW;
import static dev.queueautoscale.domain.tuning.Constant.LEARNING_GROWTH;
import static dev.queueautoscale.domain.tuning.Constant.RISE_BAND;
import static dev.queueautoscale.domain.tuning.Constant.STALL_GROWTH;
import static dev.queueautoscale.domain.tuning.Constant.STEP_BOOTS;
import static dev.queueautoscale.domain.tuning.Constant.STEP_GROWTH;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.util.Optional;

/** Keeps a pool from chasing noise, and from growing far on a job time that may be wrong. */
record Damping(int workers, int concurrency, Measurements measured, Pace pace) {
  /**
   * Only a deadline raises the pool at once. The backlog absorbs a small rise in the steady load.
   */
  Decision rise(Decision wanted, Optional<Deadlines.Need> deadline) {
    boolean urgent = deadline.filter(need -> need.term().workers() > workers).isPresent();
    int more = wanted.target() - workers;
    if (!urgent
        && more > 0
        && more <= pace.tuning().of(RISE_BAND) * noise() * (1 - pace.slowness())) {
      return wanted.limitedBy(new Limit.DeadBand(workers));
    }
    return step(deadline.map(Deadlines.Need::left).orElse(0.0))
        .filter(most -> most.workers() < wanted.target())
        .map(wanted::limitedBy)
        .orElse(wanted);
  }

  /** How far the pool may grow before its newest workers have shown what jobs take. */
  private Optional<Limit> step(double secondsLeft) {
    Tuning tuning = pace.tuning();
    boolean overdue = oldestSeconds() > pace.budget();
    // A step would show too late for another to follow it.
    if (!measured.jobTime().measured()
        && secondsLeft < 2 * pace.lag()
        && Pace.isLong(pace.lag(), pace.budget())) {
      return Optional.empty();
    }
    if (measured.jobTime().stalled() && !overdue) {
      return Optional.of(new Limit.Stepwise(grown(tuning.of(STALL_GROWTH), false)));
    }
    if (!measured.jobTime().measured()) {
      return Optional.of(new Limit.Learning(grown(tuning.of(LEARNING_GROWTH), overdue)));
    }
    return secondsLeft > tuning.of(STEP_BOOTS) * (pace.reaction() + pace.tick())
        ? Optional.of(new Limit.Stepwise(grown(tuning.of(STEP_GROWTH), overdue)))
        : Optional.empty();
  }

  private int grown(double factor, boolean overdue) {
    Tuning tuning = pace.tuning();
    double least =
        tuning.of(LEARNING_BASE)
            + (tuning.of(LEARNING_BASE_WHEN_SLOW) - tuning.of(LEARNING_BASE)) * pace.slowness();
    // With jobs overdue, growth can't wait for a first pickup that the source may never show.
    long proven =
        overdue
            ? measured.boots().dueAt(measured.at(), Seconds.duration(pace.boot()))
            : measured.step().readySlots() / concurrency;
    return (int)
        Math.max(workers, Math.ceil(factor * Math.max(Math.floor(least), (double) proven)));
  }

  Decision fall(Decision wanted, int recentNeed) {
    if (wanted.target() >= workers) {
      return wanted;
    }
    if (measured.step().saturated()) {
      return wanted.limitedBy(new Limit.Busy(workers));
    }
    int needed = Math.min(workers, Math.max(recentNeed, wanted.target()));
    boolean close =
        needed > 0
            && needed < workers
            && workers - needed <= pace.tuning().of(FALL_BAND) * pace.jitter() * noise();
    return wanted.limitedBy(close ? new Limit.DeadBand(workers) : new Limit.RecentNeed(needed));
  }

  /** Busy slots vary by the root of their number. This is that, in workers. */
  private double noise() {
    return Math.sqrt((double) workers / concurrency);
  }

  private double oldestSeconds() {
    return Seconds.of(measured.oldestAge().orElse(Duration.ZERO));
  }
}
