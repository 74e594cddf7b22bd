package dev.queueautoscale.domain.sizing;

import static java.time.Duration.ofSeconds;
import static java.util.Objects.requireNonNull;

import dev.queueautoscale.domain.deadline.DeadlineMemory;
import dev.queueautoscale.domain.deadline.DeadlineStrategy;
import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.hybrid.HybridMemory;
import dev.queueautoscale.domain.hybrid.HybridStrategy;
import dev.queueautoscale.domain.observation.Age;
import dev.queueautoscale.domain.observation.Hints;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns one workload's observations into decisions. It reads no clock and knows no host. */
public final class Sizer {
  /** Two ticks: one to decide, and in a cluster one for the plan to arrive. */
  private static final Duration WAKING_MARGIN = ofSeconds(2);

  private final WorkloadSettings settings;
  private @Nullable SizingState history;

  public Sizer(WorkloadSettings settings) {
    this(settings, Optional.empty());
  }

  public Sizer(WorkloadSettings settings, Optional<SizingState> checkpoint) {
    this.settings = settings;
    this.history = checkpoint.orElse(null);
  }

  public Decision decide(Observation seen) {
    WorkerSettings bounds = settings.workersAt(seen.at());
    return bounds.equals(settings.workers())
        ? decide(seen, settings)
        : decide(seen, settings.withSchedules(List.of()).withWorkers(bounds)).bySchedule();
  }

  private Decision decide(Observation seen, WorkloadSettings current) {
    int workers = seen.workers().intended();
    if (seen.reading().isEmpty()) {
      return Decision.of(new Term.Blind(workers)).within(current.workers());
    }
    QueueReading queue = seen.reading().get();
    SizingState known = learn(seen, queue.takeable());
    history = known;
    if (queue.paused()) {
      int busy = current.workers().workersFor((double) queue.counters().inFlight().orElse(0));
      return Decision.of(new Term.Paused(Math.min(workers, busy))).within(current.workers());
    }
    return heeding(queue.hints(), byStrategy(seen, known, current), known.measured(), workers)
        .within(current.workers());
  }

  private Decision heeding(Hints hints, Decision wanted, Measurements measured, int workers) {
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

  private Decision byStrategy(Observation seen, SizingState known, WorkloadSettings current) {
    int workers = seen.workers().intended();
    return switch (current.strategy()) {
      case DEADLINE -> {
        DeadlineStrategy.Outcome outcome =
            new DeadlineStrategy(current)
                .decide(
                    seen,
                    known.measured(),
                    known
                        .deadline()
                        .orElseGet(() -> DeadlineMemory.startingAt(seen.at(), workers)));
        history =
            new SizingState(
                known.measured(), Optional.empty(), Optional.of(outcome.memory()), known.sla());
        yield outcome.decision();
      }
      case HYBRID -> {
        HybridStrategy.Outcome outcome =
            new HybridStrategy(current)
                .decide(
                    seen,
                    known.measured(),
                    known.hybrid().orElseGet(() -> HybridMemory.startingAt(seen.at())));
        history =
            new SizingState(
                known.measured(), Optional.of(outcome.memory()), Optional.empty(), known.sla());
        yield outcome.decision();
      }
    };
  }

  /** Judges the latest reading against the SLA, once it is known how many workers it will have. */
  public Outlook assess(QueueReading latest, int granted) {
    SizingState known = requireNonNull(history, "no reading yet");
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
    double slots = (double) Math.max(1, granted) * settings.workers().concurrency();
    Duration predicted =
        Seconds.duration(Math.max(Seconds.of(oldest.orElse(Duration.ZERO)), work / slots));
    SlaState state = known.sla().next(oldest, predicted, settings.sla().target());
    history = new SizingState(measured, known.hybrid(), known.deadline(), state);
    return new Outlook(oldest, predicted, known.sla(), state);
  }

  /** Absent until the queue has been read once. */
  public Optional<SizingState> history() {
    return Optional.ofNullable(history);
  }

  private SizingState learn(Observation seen, QueueReading queue) {
    // A history from the future was timed by another clock.
    if (history == null || seen.at().isBefore(history.measured().at())) {
      return new SizingState(
          Measurements.first(seen, queue, settings),
          Optional.empty(),
          Optional.empty(),
          SlaState.UNKNOWN);
    }
    return new SizingState(
        history.measured().next(seen, queue, settings),
        history.hybrid(),
        history.deadline(),
        history.sla());
  }
}
