package dev.queueautoscale.domain.deadline;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;

/** Keeps a pool from chasing noise. Only a deadline raises it at once. */
final class Damping {
  /**
   * The steady load must pass the pool by this many √workers; the backlog absorbs anything less.
   */
  private static final double RISE_BAND = 2;

  /** The need must be this many √workers below the pool for it to shrink. */
  private static final double FALL_BAND = 0.6;

  /** While jobs wait for this share of the budget, no worker is about to be idle. */
  private static final double BUSY_WAIT = 0.05;

  /**
   * While job time is a guess, it may be a thousand times too long. One boot's growth is limited.
   */
  private static final int LEARNING_GROWTH = 4;

  /**
   * What growth starts from while job time is a guess: little if there's time to learn first, more
   * if there's none.
   */
  private static final int LEARNING_BASE = 2;

  private static final int LEARNING_BASE_WHEN_SLOW = 16;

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
        && wanted.target() - workers <= RISE_BAND * Math.sqrt(workers) * (1 - pace.slowness())) {
      decision = decision.limitedBy(new Limit.DeadBand(workers));
    }
    int base = LEARNING_BASE + (int) ((LEARNING_BASE_WHEN_SLOW - LEARNING_BASE) * pace.slowness());
    // With jobs overdue, growth can't wait for a first pickup that the source may never show.
    boolean overdue = Seconds.of(measured.oldestAge().orElse(Duration.ZERO)) > pace.budget();
    int proven =
        overdue ? measured.boots().dueAt(measured.at(), Seconds.duration(pace.boot())) : ready;
    int most = Math.max(workers, LEARNING_GROWTH * Math.max(base, proven));
    return !measured.jobTime().measured() && decision.target() > most
        ? decision.limitedBy(new Limit.Learning(most))
        : decision;
  }

  Decision fall(Decision wanted, int recentNeed) {
    if (wanted.target() >= workers) {
      return wanted;
    }
    if (measured.step().saturated()
        && Seconds.of(measured.oldestAge().orElse(Duration.ZERO)) > BUSY_WAIT * pace.budget()) {
      return wanted.limitedBy(new Limit.Busy(workers));
    }
    int needed = Math.min(workers, Math.max(recentNeed, wanted.target()));
    boolean close =
        needed > 0 && needed < workers && workers - needed <= FALL_BAND * Math.sqrt(workers);
    return wanted.limitedBy(close ? new Limit.DeadBand(workers) : new Limit.RecentNeed(needed));
  }
}
