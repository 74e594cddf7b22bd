package dev.queueautoscale.domain.deadline;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.flow.Lag;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.flow.Step;
import dev.queueautoscale.domain.forecast.ArrivalEstimate;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.prewarm.Arrivals;
import dev.queueautoscale.domain.prewarm.Prewarming;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Runs the fewest workers that meet every waiting job's deadline, and about as many as the steady
 * load needs. It rises at once and falls late.
 */
public final class DeadlineStrategy {
  /** A count that lags comes with the heartbeats of workers, which may be 10 s apart. */
  private static final Duration LONGEST_LAG = Duration.ofSeconds(15);

  /**
   * A decision, and the memory to hand in with the next observation.
   *
   * @param present the measurements that it was made for
   */
  public record Outcome(Decision decision, DeadlineMemory memory, Measurements present) {}

  private final WorkloadSettings settings;
  private final WorkerSettings pool;
  private final Margin margin;
  private final Tuning tuning;

  public DeadlineStrategy(WorkloadSettings settings, Tuning tuning) {
    this.tuning = tuning;
    this.settings = settings;
    this.pool = settings.workers();
    this.margin = Margin.of(settings.sla().percentile());
  }

  public Outcome decide(Observation seen, Measurements measured, Lag lag, DeadlineMemory memory) {
    Instant now = seen.at();
    int workers = seen.workers().intended();
    Step step = measured.step();
    Masking masking = memory.masking().next(measured, lag.seconds(now));
    Pace pace = pace(measured, lag.seconds(now), masking);
    Supply supply = Supply.of(measured.boots(), now, pool.concurrency(), pace);

    // Workers that sleep between polls leave jobs waiting even while idle.
    boolean queued = pool.sleep().isZero() ? measured.backlog() > 0 : step.saturated();
    Instant queuedAt = queued ? now : memory.queuedAt();
    Intake intake =
        IdleProbe.intake(
            step,
            (double) supply.ready() * pool.concurrency(),
            memory.rates().load(pace),
            Seconds.between(queuedAt, now),
            pace);
    RateHistory rates =
        masking.hidesArrivals(step)
            ? memory.rates()
            : memory
                .rates()
                .with(
                    intake,
                    measured,
                    seen.workers().draining(),
                    pace,
                    settings.forecast().history());
    ArrivalEstimate arrivals = rates.estimate(pace, settings.forecast());

    Measurements present =
        new Projection(lag, masking, pool.concurrency(), pace)
            .present(measured, arrivals.observed(), seen.workers().running());
    Optional<Deadlines.Need> deadline =
        Deadlines.need(present, Supply.of(present.boots(), now, pool.concurrency(), pace), margin);
    List<Term> terms = new ArrayList<>();
    deadline.ifPresent(need -> terms.add(need.term()));
    terms.add(SteadyLoad.need(arrivals.rate(), pace, margin, pool));

    Damping damping = new Damping(workers, pool.concurrency(), present, pace);
    Decision wanted = damping.rise(new Decision(terms, List.of(), Optional.of(arrivals)), deadline);
    Regret regret = memory.regret().next(seen.workers(), pool.concurrency(), measured, tuning);
    Duration hold = outlastingLag(Seconds.duration(pace.hold()), measured);
    PeakHold held = memory.held().with(Math.min(wanted.target(), pool.max()), now, now.plus(hold));
    Decision decision = damping.fall(wanted, Math.max(held.highest(), regret.floorAt(now)));

    Instant activeAt = active(measured) ? now : memory.activeAt();
    if (workers > 0 && now.isBefore(activeAt.plus(outlastingLag(pool.linger(), measured)))) {
      decision = decision.atLeast(new Term.Linger());
    }

    // Once begun it goes on, or a boot that is quicker for a moment would cost days of history.
    Prewarming prewarming = memory.prewarming();
    if (pace.slowness() == 1 || prewarming.begun()) {
      Duration boot = Seconds.duration(pace.reaction());
      Arrivals came =
          new Arrivals(now, step.seconds(), intake.jobs(pace.job()), step.whole(), queued);
      prewarming = prewarming.next(came, boot, tuning);
      if (pace.slowness() > 0) {
        decision =
            prewarming
                .need(now, boot, Seconds.duration(pace.job()), pool, tuning)
                .map(decision::atLeast)
                .orElse(decision);
      }
    }
    return new Outcome(
        decision.within(pool),
        new DeadlineMemory(rates, held, regret, queuedAt, activeAt, prewarming, masking),
        present);
  }

  /** Whether there is any sign of a job. */
  private static boolean active(Measurements measured) {
    Step step = measured.step();
    return measured.backlog() > 0
        || step.growth() != 0
        || step.busySeconds() > 0
        || step.departed() > 0;
  }

  /** A job that has just been picked up must have the time to show in a count that lags. */
  private static Duration outlastingLag(Duration wait, Measurements measured) {
    boolean lags = measured.latest().hints().reportedInFlight().isPresent();
    return lags && wait.compareTo(LONGEST_LAG) < 0 ? LONGEST_LAG : wait;
  }

  private Pace pace(Measurements measured, double lag, Masking masking) {
    double budget = margin.budgetShare() * Seconds.of(settings.sla().target());
    // One long gap in the readings is not the pace of the loop.
    double tick = Math.min(budget / 2, measured.step().seconds());
    double boot = Seconds.of(measured.bootTime(settings.spawn()));
    double inferred = Seconds.of(measured.jobTime().withRunning());
    double job =
        Pace.isLong(lag, budget)
            ? Math.min(inferred, masking.longestJob(measured, pool.concurrency(), boot + lag))
            : inferred;
    return new Pace(budget, boot, job, tick, Seconds.of(pool.sleep()), lag, tuning);
  }
}
