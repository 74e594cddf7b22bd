package dev.queueautoscale.domain.sizing;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.hybrid.HybridMemory;
import dev.queueautoscale.domain.hybrid.HybridStrategy;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Turns one workload's observations into decisions. It reads no clock and knows no host. */
public final class Sizer {
  private final WorkloadSettings settings;
  private @Nullable History history;

  public Sizer(WorkloadSettings settings) {
    this(settings, Optional.empty());
  }

  public Sizer(WorkloadSettings settings, Optional<History> checkpoint) {
    this.settings = settings;
    this.history = checkpoint.orElse(null);
  }

  public Decision decide(Observation seen) {
    int workers = seen.workers().intended();
    if (seen.reading().isEmpty()) {
      return Decision.of(new Term.Blind(workers)).within(settings.workers());
    }
    QueueReading queue = seen.reading().get();
    History known = learn(seen, queue);
    if (queue.paused()) {
      history = known;
      int busy = settings.workers().workersFor((double) queue.counters().inFlight().orElse(0));
      return Decision.of(new Term.Paused(Math.min(workers, busy))).within(settings.workers());
    }
    HybridStrategy.Outcome outcome =
        new HybridStrategy(settings).decide(seen, known.measured(), known.hybrid());
    history = new History(known.measured(), outcome.memory(), known.sla());
    return outcome.decision();
  }

  /** Judges the latest reading against the SLA, once it is known how many workers it will have. */
  public Outlook assess(int granted) {
    History known = requireNonNull(history, "no reading yet");
    Measurements measured = known.measured();
    Optional<Duration> oldest =
        measured.paused() ? Optional.of(Duration.ZERO) : measured.oldestAge();
    // Work is only a guess until job time is measured, and a guess should wake nobody.
    double work =
        measured.paused() || !measured.jobTime().measured()
            ? 0
            : (double) measured.backlog() * Seconds.of(measured.jobTime().mean());
    double slots = (double) Math.max(1, granted) * settings.workers().concurrency();
    Duration predicted =
        Seconds.duration(Math.max(Seconds.of(oldest.orElse(Duration.ZERO)), work / slots));
    SlaState state = known.sla().next(oldest, predicted, settings.sla().target());
    history = new History(measured, known.hybrid(), state);
    return new Outlook(oldest, predicted, known.sla(), state);
  }

  /** Absent until the queue has been read once. */
  public Optional<History> history() {
    return Optional.ofNullable(history);
  }

  private History learn(Observation seen, QueueReading queue) {
    // A history from the future was timed by another clock.
    if (history == null || seen.at().isBefore(history.measured().at())) {
      return new History(
          Measurements.first(seen, queue, settings),
          HybridMemory.startingAt(seen.at()),
          SlaState.UNKNOWN);
    }
    return new History(
        history.measured().next(seen, queue, settings), history.hybrid(), history.sla());
  }
}
