package dev.queueautoscale.domain.hybrid;

import static java.time.Duration.ofMillis;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.decision.Term;
import dev.queueautoscale.domain.flow.Flow;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.flow.RecentFlow;
import dev.queueautoscale.domain.forecast.ArrivalEstimate;
import dev.queueautoscale.domain.forecast.ArrivalRateEstimator;
import dev.queueautoscale.domain.forecast.BacklogWindow;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.text.Figures;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The larger of Little's Law on the forecast arrival rate and a drain of the backlog, damped. */
public final class HybridStrategy {
  private static final Duration SNAPSHOT_INTERVAL = ofSeconds(5);

  /** A tick that comes a moment early still takes its snapshot. */
  private static final Duration JITTER = ofMillis(250);

  private static final Duration SHORTEST_BUDGET = ofSeconds(1);
  private static final double SATURATED = 0.9;
  private static final double NOTABLE_FAILURE_SHARE = 0.05;
  private static final double MAX_RETRY_SHARE = 0.3;

  /** A decision, and the memory to hand in with the next observation. */
  public record Outcome(Decision decision, HybridMemory memory) {}

  private final WorkloadSettings settings;

  public HybridStrategy(WorkloadSettings settings) {
    this.settings = settings;
  }

  public Outcome decide(Observation seen, Measurements measured, HybridMemory memory) {
    int workers = seen.workers().intended();
    boolean snapshot = snapshotIsDue(memory.window(), seen.at());
    BacklogWindow window =
        snapshot ? memory.window().with(seen.at(), measured.backlog()) : memory.window();
    ArrivalEstimate arrivals = arrivals(window, measured.recent().over(RecentFlow.WINDOW));
    Duration jobTime = measured.jobTime().ofFinished();
    Duration budget =
        Collections.max(
            List.of(
                SHORTEST_BUDGET,
                settings.sla().target().minus(measured.spawn().estimate(settings.spawn()))));
    // Past the budget, even a worker started now is too late for the oldest job.
    boolean breached =
        measured.backlog() > 0
            && measured.oldestAge().filter(age -> age.compareTo(budget) >= 0).isPresent();
    // Good past pickups must not hide a job that is late now.
    Optional<Duration> waited =
        breached
            ? measured.oldestAge()
            : measured.pickups().percentile(settings.sla()).or(measured::oldestAge);

    List<Term> terms = new ArrayList<>();
    terms.add(
        new Term.Steady(
            settings.workers().workersFor(arrivals.rate() * Seconds.of(jobTime)),
            arrivals.rate(),
            jobTime,
            0,
            settings.workers().concurrency()));
    if (measured.backlog() > 0) {
      double slots =
          BacklogDrain.slots(measured.backlog(), waited, settings.sla().target(), budget, jobTime);
      terms.add(new Term.Drain(settings.workers().workersFor(slots), measured.backlog(), waited));
      terms.add(new Term.JobsWaiting(measured.backlog()));
    }
    double utilisation = measured.recent().over(SNAPSHOT_INTERVAL).utilisation();
    if (snapshot && utilisation >= SATURATED) {
      terms.add(new Term.Saturated(workers + 1, utilisation));
    }

    Decision wanted =
        new Decision(terms, List.of(), Optional.of(arrivals)).within(settings.workers());
    boolean urgent = breached || (workers == 0 && measured.backlog() > 0);
    Decision damped =
        memory.lastChange().damp(wanted, workers, seen.at(), settings.scaling().cooldown(), urgent);
    Decision decision = stepDown(damped, workers, snapshot).within(settings.workers());
    return new Outcome(
        decision,
        new HybridMemory(window, memory.lastChange().after(decision, workers, seen.at())));
  }

  private static boolean snapshotIsDue(BacklogWindow window, Instant now) {
    List<BacklogWindow.Snapshot> snapshots = window.snapshots();
    return snapshots.isEmpty()
        || !now.plus(JITTER)
            .isBefore(snapshots.get(snapshots.size() - 1).at().plus(SNAPSHOT_INTERVAL));
  }

  private ArrivalEstimate arrivals(BacklogWindow window, Flow lastMinute) {
    double processing = lastMinute.processingRate();
    ArrivalEstimate estimate =
        ArrivalRateEstimator.estimate(window, processing, settings.forecast());
    double required = settings.scaling().minArrivalRateConfidence();
    if (estimate.confidence() < required) {
      estimate =
          new ArrivalEstimate(
              processing,
              estimate.confidence(),
              "processing_rate (confidence "
                  + Figures.twoPlaces(estimate.confidence())
                  + " < "
                  + Figures.twoPlaces(required)
                  + ")");
    }
    if (lastMinute.failureShare() <= NOTABLE_FAILURE_SHARE) {
      return estimate;
    }
    // Retries look like new jobs.
    double retries =
        Math.min(
            processing * Math.sqrt(lastMinute.failureShare()), MAX_RETRY_SHARE * estimate.rate());
    return new ArrivalEstimate(estimate.rate() - retries, estimate.confidence(), estimate.source());
  }

  /** Down by at most a quarter, rounded up, per snapshot. */
  private static Decision stepDown(Decision decision, int workers, boolean snapshot) {
    int lowest = snapshot ? workers - (workers + 3) / 4 : workers;
    return decision.target() < lowest ? decision.limitedBy(new Limit.StepDown(lowest)) : decision;
  }
}
