package dev.queueautoscale.domain.tuning;

/**
 * The numbers that sizing was tuned by. {@code ConstantEffects}, in the benchmarks, shows what each
 * one earns. Users set none of them.
 */
public enum Constant {
  // Job time

  /** Evidence of job time loses a factor e of its weight in this time. */
  JOB_MEMORY_SECONDS(120),
  /** A mean of fewer jobs swings too much, so long jobs are remembered for longer. */
  FEWEST_REMEMBERED(60),
  /** More jobs add no precision, and a flood of one kind would hide the next. */
  MOST_REMEMBERED(1000),
  /** A shorter stall is a hiccup, however many jobs were expected in it. */
  CHANGE_SECONDS(3),
  /** Jobs have got slower if a stall brings under this share of those expected. */
  CHANGE_SHARE(0.45),
  /** That share where departures are not counted, and so come in lumps. */
  CHANGE_SHARE_LUMPY(0.27),
  /** The √jobs by which a stall must fall short of that share. */
  CHANGE_DEVIATIONS(1.5),
  /** A boot counts as at most this many usual ones, or a few stragglers would pass for all. */
  BOOT_CLIP(2),

  // The arrival rate

  /** It is averaged over this many budgets, since the backlog absorbs shorter swings. */
  SMOOTHING_BUDGETS(1.25),
  /** The average spans this many boots more, since no pool can follow faster. */
  SMOOTHING_BOOTS(0.75),
  /** The average spans this many job times more, since long jobs smooth a load. */
  SMOOTHING_JOBS(0.5),
  /** The least share of the average's span that a rate is spread over when it is new. */
  SHORTEST_SPAN(0.5),
  /** A batch or surge is over once arrivals stay under this share of the rate. */
  LULL_SHARE(0.5),
  /** The jobs that must have been expected in such a lull. */
  LULL_EXPECTED(80),
  /** With nothing waiting, the load is at most this many √busy above the busy slots. */
  IDLE_CHANCE(2),
  /** The first guess at unseen work lies this many √load below the load last known. */
  PROBE_STEP(0.14),
  /** That step grows by a factor e in this many boots, since a wrong guess costs one. */
  PROBE_BOOTS(4),
  /** The seconds that it takes on top of those boots. */
  PROBE_SECONDS(5),

  // The terms

  /** Jobs that no new worker can reach in time get this share of the budget past a boot. */
  FRESH_BUDGETS(0.25),
  /** The least such fresh time, as a share of the boot. */
  FRESH_BOOTS(0.1),
  /** A backlog of this many √(backlog + pool) can be chance, and shows no rate. */
  BACKLOG_CHANCE(1),
  /** A boot begins to count as slow when it leaves only this share of the budget. */
  SLOW_RANGE(0.3),
  /** The √load that are spare where boots are slow, so that few jobs wait at all. */
  SPARE_DEVIATIONS(1.2),
  /** The steady load may pass the pool by this share of a worker where boots are quick. */
  ABSORBED_WORKERS(0.35),

  // Rising and falling

  /** The steady load must pass the pool by this many √slots to raise it. */
  RISE_BAND(3),
  /** The growth per boot while job time is a guess. */
  LEARNING_GROWTH(4),
  /** The growth per boot while job time rests on a stall. */
  STALL_GROWTH(2),
  /** The growth per boot while there is time for steps. */
  STEP_GROWTH(3),
  /** There is time for steps while this many boots fit before the deadline. */
  STEP_BOOTS(4),
  /** The workers that such growth starts from. */
  LEARNING_BASE(2),
  /** The workers that it starts from where boots are slow. */
  LEARNING_BASE_WHEN_SLOW(24),
  /** The need must be this many √slots below the pool for it to shrink. */
  FALL_BAND(0.6),
  /** A need is held for at least these seconds: a lull of a few ticks is chance. */
  SHORTEST_HOLD(6),
  /** A need is held for this many boots: a worker that is soon missed costs one. */
  HOLD_BOOTS(1.2),
  /** The further boots where they are slow, and a missed worker makes jobs late. */
  SLOW_HOLD_BOOTS(1.3),
  /** A fall was a mistake if the pool must rise again within this time. */
  REGRET_SECONDS(15),
  /** The seconds for which a mistaken fall is not repeated, the first time. */
  SHORTEST_FLOOR(30),
  /** The most seconds that doubling brings that to. */
  LONGEST_FLOOR(130),
  /** A fall that left threads idle is not repeated for this many times its drain. */
  FLOOR_DRAINS(5),

  // Pre-warming

  /** How alike the load must be to itself one period and two periods earlier. */
  PERIOD_LIKENESS(0.5),
  /** How much less alike it must be in between, which a trend or a step never is. */
  PERIOD_DIP(0.5),
  /** The shortest lag with this share of the best fit is the period, and not a multiple. */
  PERIOD_NEAR_BEST(0.85),
  /** The past periods that foretell a surge. */
  PERIODS_CONSULTED(5),
  /** Surges drift by about this share of their period. */
  SURGE_DRIFT(0.015),
  /** Stray jobs under this share of the peak are no surge, and their absence no miss. */
  LEAST_SHARE_OF_PEAK(0.05),
  /** One freak surge counts as at most this many times the next largest. */
  MOST_OVER_SECOND(3),
  /** The √load that are spare in a surge: few, since its level is a past peak. */
  PREWARM_SPARE(0.7),
  /** Predictions err high, so this share of one is a hit. */
  TRUST_HIT(0.1),
  /** What a miss leaves of the trust in predictions. */
  TRUST_AFTER_MISS(0.4),
  /** What a surge that can't be seen leaves, so that the pool shrinks until it can. */
  TRUST_AFTER_UNSEEN(0.75),
  /** A prediction that is trusted less is not acted on. */
  LEAST_TRUST(0.2),

  // When to look for a useful limit

  /** The jobs that give a first look at a pool's throughput. */
  SUSPECT_JOBS(30),
  /** The jobs that measure it where it can't grow, and there is no hurry. */
  TOP_JOBS(60),
  /** A pool is compared with those that were smaller by this factor. */
  SMALLER(2),
  /** Jobs that take this many times as long have been slowed. */
  SLOWED(2),
  /** Jobs that take under this many times as long have not. */
  SLOWER(1.5),
  /** Growth was in vain if it changed throughput by less than this factor. */
  VAIN_GAIN(2),
  /** A smaller pool is only cut at its maximum: there is little to save. */
  BLIND_SLOTS(8),
  /** The backlog must last for this many trials for one to be worth making. */
  TRIALS_OUTLASTED(2.5),
  /** Trust in a job time fades by a factor e in the time of this many trials. */
  TRUST_TRIALS(40),

  // The search for a useful limit

  /** The jobs that measure a pool size on trial. */
  LEVEL_JOBS(40),
  /** The jobs that measure one with care. */
  SETTLED_JOBS(100),
  /** The shortest measurement. */
  LEVEL_SECONDS(5),
  /** A measurement also ends once this many times its jobs were expected. */
  LEVEL_EXPECTED(1.5),
  /** A size counts as at most this many jobs, since real ones vary more than chance. */
  LEVEL_WEIGHT(200),
  /** What a second counts for where departures come in lumps. */
  LUMPY_WEIGHT(0.25),
  /** Pools within this factor are of one size. */
  SAME_SIZE(1.4),
  /** A cut is measured once the draining workers are this share of the kept ones. */
  DRAINED_SHARE(0.2),
  /** A cut is measured after this many job times at the latest. */
  DRAINED_JOBS(2.5),
  /** A pool of no more slots gets no trial, which would cost it more than a limit could save. */
  SMALL_POOL(4.5),
  /** The share of the pool that the first cut keeps. */
  TRIAL_CUT(0.4),
  /** A first cut keeps this many times the knee, if a smaller pool has hinted at one. */
  GUESS_HEADROOM(1.5),
  /** The share that each further cut keeps. */
  NEXT_CUT(0.5),
  /** The odds of a wrong knee that are put up with. */
  LOWER_ODDS(0.2),
  /** Old measurements go if a new one makes the best curve this many nats less likely. */
  SURPRISE(6),
  /** A knee above this share of the largest pool is not worth a limit. */
  WORTHWHILE_CUT(0.6),
  /** A pool with this share of the throughput of larger ones does about as well. */
  AS_MANY(0.86),
  /** The limit over the knee. Falling short makes jobs late, and room shows a recovery. */
  KNEE_HEADROOM(1.1),
  /** Throughput that rises by this many √jobs at the limit has more workers tried. */
  STRONGER(2),
  /** The seconds until more workers are first tried anyway. */
  FIRST_RETRY(15),
  /** The seconds between later tries. */
  LONGEST_RETRY(60),
  /** The factor by which such a try raises the pool. */
  TRIAL_RISE(1.5),
  /** The factor once one has helped, or where the limit is stale. */
  BOLD_RISE(2.5),
  /** A trial that can't be measured for this long is given up. */
  TRIAL_SECONDS(30);

  private final double standard;

  Constant(double standard) {
    this.standard = standard;
  }

  public double standard() {
    return standard;
  }
}
