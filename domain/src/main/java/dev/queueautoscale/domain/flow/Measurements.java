package dev.queueautoscale.domain.flow;

import dev.queueautoscale.domain.observation.Counters;
import dev.queueautoscale.domain.observation.Observation;
import dev.queueautoscale.domain.observation.QueueReading;
import dev.queueautoscale.domain.observation.Samples;
import dev.queueautoscale.domain.settings.SpawnSettings;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/**
 * What the observations of one workload have shown so far. Sources report what they see; all
 * inference happens here.
 *
 * @param at when the queue was last read
 * @param latest that reading
 */
public record Measurements(
    Instant at,
    QueueReading latest,
    Cohorts waiting,
    Boots boots,
    Unowned unowned,
    RecentFlow recent,
    JobTime jobTime,
    PickupTimes pickups,
    SpawnLatency spawn,
    Step step,
    Inferred inferred) {

  /**
   * Across a longer gap between readings, the moment of a departure is too vague to be a sample.
   */
  private static final double WATCHED_SECONDS = 10;

  public static Measurements first(
      Observation seen, QueueReading reading, WorkloadSettings settings, Tuning tuning) {
    return new Measurements(
            seen.at(),
            reading,
            Cohorts.NONE.next(0, reading.backlog(), seen.at()),
            Boots.found(seen.workers().running(), seen.at(), reading.backlog() > 0)
                .counted(seen.workers().booting(), seen.at(), settings.spawn().fallback()),
            Unowned.NONE,
            RecentFlow.NONE,
            JobTime.UNKNOWN,
            PickupTimes.NONE,
            SpawnLatency.UNKNOWN,
            Step.NONE,
            Inferred.NONE)
        .with(seen.samples(), Inferred.NONE, 0, settings, tuning);
  }

  public long backlog() {
    return latest.backlog();
  }

  public boolean paused() {
    return latest.paused();
  }

  /** The source's figure, or our own where we have watched the job for longer than it has. */
  public Optional<Duration> oldestAge() {
    return latest
        .oldestAge()
        .map(
            age ->
                age.atLeast()
                    ? Collections.max(List.of(age.duration(), waiting.oldestAge(at)))
                    : age.duration());
  }

  public Measurements next(
      Observation seen, QueueReading reading, WorkloadSettings settings, Tuning tuning) {
    double elapsed = Seconds.between(at, seen.at());
    if (elapsed <= 0) {
      return new Measurements(
              at,
              reading,
              waiting.next(0, reading.backlog(), at),
              boots,
              unowned,
              recent,
              jobTime,
              pickups,
              spawn,
              Step.NONE,
              inferred)
          .with(seen.samples(), Inferred.NONE, 0, settings, tuning);
    }
    double expected = recent.over(RecentFlow.WINDOW).processingRate() * elapsed;
    Turnover turnover = Turnover.between(waiting, latest.counters(), reading, seen.at(), expected);
    Duration bootTime = bootTime(settings.spawn());
    // Workers are started just after an observation, so a larger pool dates from the previous one.
    Boots before =
        boots.resized(
            seen.workers().running(),
            at,
            bootTime,
            backlog() > 0 && !paused() && latest.oldestAge().isPresent());
    Boots after =
        (turnover.departed() > 0 ? before.warmed(seen.at(), bootTime) : before)
            .counted(seen.workers().booting(), seen.at(), bootTime);
    long concurrency = settings.workers().concurrency();
    boolean saturated = saturated(reading, elapsed, settings);
    int readyNow = after.readyAt(seen.at(), bootTime);
    int ready = Math.min(readyNow, before.readyAt(at, bootTime));
    Unowned others =
        unowned.next(
            reading.counters().inFlight().orElse(0),
            saturated ? ready * concurrency + seen.workers().draining() : 0,
            seen.workers().live() * concurrency,
            elapsed);
    Interval interval =
        new Interval(
            elapsed,
            turnover,
            latest.counters(),
            reading.counters(),
            after.workers() * concurrency,
            ready * concurrency,
            (readyNow - ready) * concurrency,
            saturated,
            saturated && ageOf(reading) - ageOf(latest) > elapsed / 2,
            others.jobs());

    // The first job moved at some time in the interval; its middle is the best guess.
    List<Duration> boot =
        before
            .coldSince()
            .filter(since -> turnover.departed() > 0 && elapsed <= WATCHED_SECONDS)
            .map(since -> Duration.between(since, seen.at()).minus(Seconds.duration(elapsed / 2)))
            .stream()
            .toList();
    JobTime refined = interval.refine(jobTime, tuning);
    Flow flow = interval.flow(refined.withRunning());
    return new Measurements(
            seen.at(),
            reading,
            waiting.next(turnover.departed(), reading.backlog(), seen.at()),
            after,
            others,
            recent.with(flow),
            refined,
            pickups,
            spawn,
            interval.step(refined, flow, reading.backlog() - backlog()),
            inferred)
        .with(
            seen.samples(),
            new Inferred(
                Inferred.waits(
                    waiting, elapsed <= WATCHED_SECONDS ? turnover.departed() : 0, seen.at()),
                boot),
            elapsed,
            settings,
            tuning);
  }

  /**
   * Boots that took longer than the config says are believed early, since that is the safe side. It
   * takes two where arrivals can hide the first pickup, which makes a boot look long.
   */
  public Duration bootTime(SpawnSettings settings) {
    boolean believed =
        settings.enabled() && spawn.samples() >= (latest.counters().equals(Counters.NONE) ? 2 : 1);
    return Collections.max(
        List.of(spawn.estimate(settings), believed ? spawn.shortest() : Duration.ZERO));
  }

  /** As a projection has them, with all of the pool's {@code workers} counted as ready. */
  public Measurements projected(
      QueueReading reading, Cohorts jobs, int workers, boolean saturated) {
    Step present =
        new Step(
            step.seconds(),
            step.busySeconds(),
            step.departed(),
            step.growth(),
            step.readySlots(),
            step.newSlots(),
            step.whole(),
            saturated);
    return new Measurements(
        at,
        reading,
        jobs,
        Boots.found(workers, at, false),
        unowned,
        recent,
        jobTime,
        pickups,
        spawn,
        present,
        inferred);
  }

  /** Workers that sleep between polls leave jobs waiting even while idle. */
  private static boolean saturated(
      QueueReading reading, double elapsed, WorkloadSettings settings) {
    Duration proof =
        Seconds.duration(elapsed).plus(settings.workers().sleep()).minus(Turnover.AGE_ROUNDING);
    return reading.backlog() > 0
        && !reading.paused()
        && reading.oldestAge().filter(age -> age.duration().compareTo(proof) >= 0).isPresent();
  }

  private static double ageOf(QueueReading reading) {
    return reading.oldestAge().map(age -> Seconds.of(age.duration())).orElse(0.0);
  }

  private Measurements with(
      Samples samples, Inferred own, double elapsed, WorkloadSettings settings, Tuning tuning) {
    return new Measurements(
        at,
        latest,
        waiting,
        boots,
        unowned,
        recent,
        samples.jobs().isEmpty() ? jobTime : jobTime.withSamples(samples.jobs(), elapsed, tuning),
        pickups.with(samples.pickups(), at, settings.sla()),
        spawn.with(samples.spawns().orElse(own.spawns()), settings.spawn(), tuning),
        step,
        own);
  }
}
