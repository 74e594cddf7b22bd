package dev.queueautoscale.domain.tuning;

/** The numbers that sizing was tuned by. Users set none of them. */
public enum Constant {
  /**
   * A worker that is stopped and soon missed costs a boot, so idling about that long is no worse.
   */
  HOLD_BOOTS(2),
  /** However quick the boot, a lull of a few ticks is only chance. */
  SHORTEST_HOLD(6),
  /**
   * The backlog absorbs swings that are shorter than the budget, no pool can follow those shorter
   * than a boot, and long jobs smooth the load by themselves. The rate is averaged over all three.
   */
  SMOOTHING_BUDGETS(1.25),
  /** The boots in that average. */
  SMOOTHING_BOOTS(0.75),
  /** The job times in that average. */
  SMOOTHING_JOBS(0.5),
  /** Square-root staffing: with this many √load spare, few jobs wait at all. */
  SPARE_DEVIATIONS(1.2),
  /** Chance leaves up to about this many √load idle. More than that, and the load has gone. */
  IDLE_CHANCE(2.5),
  /** Taken off the load, so that 4.05 is not a fifth worker. */
  LOAD_ROUNDING(0.1),
  /** As a share of the smoothing. A first second's clump must not pass for the rate. */
  SHORTEST_SPAN(0.5),
  /** Jobs that no new worker can reach in time get this much past a boot: the longer of the two. */
  FRESH_BUDGETS(0.25),
  /** The least fresh deadline, in boots. */
  FRESH_BOOTS(0.1),
  /** A backlog of this many √(backlog + pool) can be chance, and says nothing of the rate. */
  BACKLOG_CHANCE(1.2),
  /** As a share of the budget. A clump that has only just arrived is not a rate either. */
  SHORTEST_RATE_SPAN(0.2),
  /**
   * The steady load must pass the pool by this many √workers; the backlog absorbs anything less.
   */
  RISE_BAND(2),
  /** The need must be this many √workers below the pool for it to shrink. */
  FALL_BAND(0.6),
  /** While jobs wait for this share of the budget, no worker is about to be idle. */
  BUSY_WAIT(0.05),
  /**
   * While job time is a guess, it may be a thousand times too long. One boot's growth is limited.
   */
  LEARNING_GROWTH(4),
  /**
   * What growth starts from while job time is a guess: little if there's time to learn first, more
   * if there's none.
   */
  LEARNING_BASE(2),
  /** What growth starts from where there is no time to learn first. */
  LEARNING_BASE_WHEN_SLOW(16),
  /** A pool whose queue is empty has idle slots in the order of √slots. */
  PROBE_IDLE(0.6),
  /** The first guess lies this many √load below the load last known. */
  PROBE_STEP(0.2),
  /** The step grows by a factor e in these boots plus these seconds: a wrong guess costs a boot. */
  PROBE_BOOTS(4),
  /** The seconds in which the step of a probe grows. */
  PROBE_SECONDS(7),
  /** Evidence loses a factor e of its weight in this time, so a change of mix shows in minutes. */
  JOB_MEMORY_SECONDS(120),
  /** A mean of fewer jobs swings too much, so long jobs are remembered for longer. */
  FEWEST_REMEMBERED(30),
  /** Jobs have changed if this long brings under this share of at least this many expected. */
  CHANGE_SECONDS(10),
  /** The share of the expected jobs that shows a change. */
  CHANGE_SHARE(0.25),
  /** The fewest expected jobs that can show a change. */
  CHANGE_EXPECTED(10),
  /** With this many jobs expected, a change is plain much sooner. */
  PLAIN_EXPECTED(50),
  /** The seconds that a plain change takes to show. */
  PLAIN_SECONDS(3),
  /** Fewer √load than a steady pool keeps spare, since the level is a past peak already. */
  PREWARM_SPARE(0.7),
  /** How many past periods foretell a surge. */
  PERIODS_CONSULTED(5),
  /** Surges drift by about this share of their period. */
  SURGE_DRIFT(0.015),
  /** One freak surge must not set the level for every period after it. */
  MOST_OVER_SECOND(3),
  /** A rise smaller than this is left to the forecast and the spare workers. */
  SURGE_RISE(1.5),
  /** Stray jobs between surges are no surge, and their absence must not count as a miss. */
  LEAST_SHARE_OF_PEAK(0.05),
  /**
   * A pool that hides arrivals while it idles makes a cycle of its own, of about this many boots.
   */
  OWN_CYCLE_BOOTS(5),
  /** How alike the load must be to itself one period and two periods earlier. */
  PERIOD_LIKENESS(0.5),
  /** How much less alike the load must be between two periods, which a trend or a step never is. */
  PERIOD_DIP(0.5),
  /** A multiple of the period fits about as well as the period, which is the one wanted. */
  PERIOD_NEAR_BEST(0.85),
  /** Surges vary, and predictions err high, so this much of one is a hit. */
  TRUST_HIT(0.1),
  /** Two misses in a row take the share below what is acted on. */
  TRUST_AFTER_MISS(0.4),
  /** Where the surge can't be seen, the pool is shrunk until it can. */
  TRUST_AFTER_UNSEEN(0.75),
  /** A prediction that is trusted less is not acted on. */
  LEAST_TRUST(0.2),
  ;

  private final double standard;

  Constant(double standard) {
    this.standard = standard;
  }

  public double standard() {
    return standard;
  }
}
