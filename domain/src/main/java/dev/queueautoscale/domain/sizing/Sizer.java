package dev.queueautoscale.domain.sizing;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.deadline.DeadlineMemory;
import dev.queueautoscale.domain.deadline.DeadlineStrategy;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.flow.Lag;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.hybrid.HybridMemory;
import dev.queueautoscale.domain.hybrid.HybridStrategy;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.saturation.HeldBack;
import dev.queueautoscale.domain.saturation.UsefulLimit;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.share.Surges;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Sizes one workload: a function from what was learned so far and an observation to a decision and
 * what is learned now. It keeps nothing, reads no clock and knows no host.
 */
public record Sizer(WorkloadSettings settings, Tuning tuning) {
  /** Two ticks: one to decide, and in a cluster one for the plan to arrive. */
  private static final Duration WAKING_MARGIN = ofSeconds(2);

  /**
   * A decision, and the state to hand in with the next observation: none until the queue is read.
   */
  public record Result(Decision decision, Optional<SizingState> state) {}

  public Sizer(WorkloadSettings settings) {
    this(settings, Tuning.STANDARD);
  }

  public Result size(Optional<SizingState> before, Observation seen) {
    WorkerSettings bounds = settings.workersAt(seen.at());
    if (bounds.equals(settings.workers())) {
      return sizeUnscheduled(before, seen);
    }
    Result scheduled =
        new Sizer(settings.withSchedules(List.of()).withWorkers(bounds), tuning)
            .sizeUnscheduled(before, seen);
    return new Result(scheduled.decision().bySchedule(), scheduled.state());
  }

  /** Keeps the pool as it is, for an observation that nothing can be made of. */
  public Result hold(Observation seen) {
    Term held = new Term.Blind(seen.workers().intended());
    return new Result(Decision.of(held).within(settings.workersAt(seen.at())), Optional.empty());
  }

  private Result sizeUnscheduled(Optional<SizingState> before, Observation seen) {
    WorkerSettings bounds = settings.workers();
    int workers = seen.workers().intended();
    if (seen.reading().isEmpty()) {
      return new Result(hold(seen).decision(), before);
    }
    QueueReading queue = seen.reading().get();
    SizingState known = learn(before, seen, queue.takeable());
    if (queue.paused()) {
      Term running = running(known.measured(), seen.workers());
      return new Result(
          Decision.of(new Term.Paused(running.workers())).within(bounds), Optional.of(known));
    }
    Result wanted = byStrategy(seen, known);
    Decision decision = applyHints(queue.hints(), wanted.decision(), known.measured(), workers);
    return limit(decision, wanted.state().orElseThrow(), seen.workers());
  }

  /** What the running jobs need of the pool. Each draining worker has at least one of them. */
  private Term running(Measurements measured, WorkerCounts workers) {
    long inFlight = measured.latest().inFlight().orElse(0);
    long jobs = Math.max(0, inFlight - measured.unowned().jobs() - workers.draining());
    int needed = Math.max(workers.busy().orElse(0), settings.workers().workersFor((double) jobs));
    return new Term.Running(Math.min(workers.intended(), needed));
  }

  /** Keeps the pool to the workers that get jobs done, whatever the strategy asks for. */
  private Result limit(Decision wanted, SizingState known, WorkerCounts workers) {
    WorkerSettings pool = settings.workers();
    Measurements measured = known.measured();
    HeldBack idle = known.heldBack().next(measured, workers, pool.concurrency());
    Optional<Limit> limit = idle.limit(workers, pool, measured.bootTime(settings.spawn()));
    UsefulLimit useful = UsefulLimit.NONE;
    if (limit.isEmpty() && pool.findLimit() && showsThroughput(measured.latest())) {
      var outcome = known.limit().next(measured, workers, wanted.target(), settings, tuning);
      limit = outcome.limit();
      useful = outcome.memory();
    }
    Decision decision = limit.map(wanted::cappedBy).orElse(wanted).within(pool);
    boolean needed = measured.latest().hasJobs() || decision.target() > pool.min();
    Surges surges = known.surges().with(needed ? decision.target() : 0, measured.at());
    return new Result(decision, Optional.of(known.with(idle, useful, surges)));
  }

  /**
   * A broker's counts show it late or not at all, so that fewer workers would seem to do as well.
   */
  private static boolean showsThroughput(QueueReading reading) {
    return reading.hints().lag().isEmpty() && reading.oldestAge().filter(Age::estimated).isEmpty();
  }

  private SizingState learn(Optional<SizingState> before, Observation seen, QueueReading queue) {
    // A state from the future was timed by another clock.
    Optional<SizingState> earlier =
        before.filter(state -> !seen.at().isBefore(state.measured().at()));
    Lag lag =
        earlier
            .map(SizingState::lag)
            .orElse(Lag.NONE)
            .next(earlier.map(SizingState::measured), seen, queue, settings);
    Observation aligned = lag.aligned(seen);
    return earlier
        .map(state -> state.with(state.measured().next(aligned, queue, settings, tuning)))
        .orElseGet(() -> SizingState.of(Measurements.first(aligned, queue, settings, tuning)))
        .with(lag);
  }

  private Result byStrategy(Observation seen, SizingState known) {
    return switch (settings.strategy()) {
      case DEADLINE -> {
        DeadlineMemory memory =
            known
                .deadline()
                .orElseGet(() -> DeadlineMemory.startingAt(seen.at(), seen.workers().intended()));
        var outcome =
            new DeadlineStrategy(settings, tuning)
                .decide(seen, known.measured(), known.lag(), memory);
        yield new Result(
            outcome.decision().atLeast(running(outcome.present(), seen.workers())),
            Optional.of(known.with(outcome.memory())));
      }
      case HYBRID -> {
        HybridMemory memory = known.hybrid().orElseGet(() -> HybridMemory.startingAt(seen.at()));
        var outcome = new HybridStrategy(settings).decide(seen, known.measured(), memory);
        yield new Result(
            outcome.decision().atLeast(running(known.measured(), seen.workers())),
            Optional.of(known.with(outcome.memory())));
      }
    };
  }

  private Decision applyHints(Hints hints, Decision wanted, Measurements measured, int workers) {
    Duration lead = measured.bootTime(settings.spawn()).plus(WAKING_MARGIN);
    Decision awake =
        hints
            .wakeIn()
            .filter(in -> in.compareTo(lead) <= 0)
            .map(in -> wanted.atLeast(new Term.Waking(in)))
            .orElse(wanted);
    int most = Math.max(1, workers);
    return hints.throttled() && awake.target() > most
        ? awake.limitedBy(new Limit.Throttled(most))
        : awake;
  }

  /** Judges the latest reading against the SLA, once it is known how many workers it will have. */
  public Outlook assess(SizingState known, QueueReading latest, int granted) {
    Measurements measured = known.measured();
    Optional<Duration> oldest =
        measured.paused()
            ? Optional.of(Duration.ZERO)
            : Stream.concat(
                    measured.oldestAge().stream(), latest.oldestAge().map(Age::duration).stream())
                .max(Comparator.naturalOrder());
    // Work is only a guess until job time is measured, and a guess should wake nobody.
    double work =
        measured.paused() || !measured.jobTime().measured()
            ? 0
            : (double) measured.backlog() * Seconds.of(measured.jobTime().withRunning());
    // Counts that lag still show the jobs that the pool has done since.
    Lag lag = known.lag();
    double done =
        lag.workerSeconds(lag.seconds(measured.at()), measured.at())
            * settings.workers().concurrency();
    double slots = (double) Math.max(1, granted) * settings.workers().concurrency();
    Duration predicted =
        Seconds.duration(Math.max(Seconds.of(oldest.orElse(Duration.ZERO)), (work - done) / slots));
    return new Outlook(
        oldest,
        predicted,
        known.sla(),
        known.sla().next(oldest, predicted, settings.sla().target()));
  }
}
