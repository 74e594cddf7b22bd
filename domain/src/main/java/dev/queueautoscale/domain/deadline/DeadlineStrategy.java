package dev.queueautoscale.domain.deadline;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Term;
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
  /** A decision, and the memory to hand in with the next observation. */
  public record Outcome(Decision decision, DeadlineMemory memory) {}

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

  public Outcome decide(Observation seen, Measurements measured, DeadlineMemory memory) {
    Instant now = seen.at();
    int workers = seen.workers().intended();
    Step step = measured.step();
    Pace pace = pace(measured);
    Supply supply = Supply.of(measured.boots(), now, pool.concurrency(), pace);

    // Workers that sleep between polls leave jobs waiting even while idle.
    boolean queued = pool.sleep().isZero() ? measured.backlog() > 0 : step.saturated();
    Instant queuedAt = queued ? now : memory.queuedAt();
    Instant activeAt =
        measured.backlog() > 0
                || step.growth() != 0
                || step.busySeconds() > 0
                || step.departed() > 0
            ? now
            : memory.activeAt();
    Intake intake =
        IdleProbe.intake(
            step,
            (double) supply.ready() * pool.concurrency(),
            memory.rates().load(pace),
            Seconds.between(queuedAt, now),
            pace);
    RateHistory rates = memory.rates().with(intake, now, pace, settings.forecast().history());
    ArrivalEstimate arrivals = rates.estimate(pace, settings.forecast());

    List<Term> terms = new ArrayList<>();
    if (measured.backlog() > 0) {
      terms.add(Deadlines.need(measured, supply, margin));
    }
    int urgent = terms.isEmpty() ? 0 : terms.get(0).workers();
    terms.add(
        SteadyLoad.need(arrivals.rate(), intake, measured.backlog() == 0, pace, margin, pool));
    Damping damping = new Damping(workers, measured, pace);
    Decision wanted =
        damping.rise(new Decision(terms, List.of(), Optional.of(arrivals)), urgent, supply.ready());
    PeakHold held =
        memory
            .held()
            .with(
                Math.min(wanted.target(), pool.max()),
                now,
                now.plus(Seconds.duration(pace.hold())));
    Decision decision = damping.fall(wanted, held.highest());

    if (workers > 0 && now.isBefore(activeAt.plus(pool.linger()))) {
      decision = decision.atLeast(new Term.Linger());
    }
    Prewarming prewarming = Prewarming.NONE;
    if (pace.slowness() == 1) {
      Duration boot = Seconds.duration(pace.boot());
      prewarming =
          memory
              .prewarming()
              .next(
                  new Arrivals(now, step.seconds(), intake.jobs(pace.job()), step.whole(), queued),
                  boot,
                  tuning);
      decision =
          prewarming
              .need(now, boot, Seconds.duration(pace.job()), pool, tuning)
              .map(decision::atLeast)
              .orElse(decision);
    }
    return new Outcome(
        decision.within(pool), new DeadlineMemory(rates, held, queuedAt, activeAt, prewarming));
  }

  private Pace pace(Measurements measured) {
    double budget = margin.budgetShare() * Seconds.of(settings.sla().target());
    // One long gap in the readings is not the pace of the loop.
    double tick = Math.min(budget / 2, measured.step().seconds());
    return new Pace(
        budget,
        Seconds.of(measured.bootTime(settings.spawn())),
        Seconds.of(measured.jobTime().withRunning()),
        tick,
        tuning);
  }
}
