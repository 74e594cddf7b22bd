package dev.queueautoscale.domain.saturation;

import static dev.queueautoscale.domain.tuning.Constant.LEVEL_JOBS;
import static dev.queueautoscale.domain.tuning.Constant.LEVEL_SECONDS;
import static dev.queueautoscale.domain.tuning.Constant.LUMPY_WEIGHT;
import static dev.queueautoscale.domain.tuning.Constant.TRIALS_OUTLASTED;

import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.flow.Step;
import dev.queueautoscale.domain.settings.WorkloadSettings;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/**
 * One observation, as the search for a useful limit sees it.
 *
 * @param wanted the strategy's target
 */
record Tick(
    Measurements measured, int draining, int wanted, WorkloadSettings settings, Tuning tuning) {
  Instant now() {
    return measured.at();
  }

  /** What the pool got through since the last tick, if jobs waited for it all the while. */
  Optional<Level> level() {
    Step step = measured.step();
    double slots = (double) step.readySlots();
    if (!step.saturated() || slots == 0 || blind()) {
      return Optional.empty();
    }
    // A new slot's first job is no throughput, and other people's workers take their share.
    double jobs =
        (step.departed() - (double) step.newSlots())
            * slots
            / (slots + (double) measured.unowned().jobs());
    double weight = lumpy() ? tuning.of(LUMPY_WEIGHT) : 1;
    return Optional.of(
        new Level(weight * step.seconds(), weight * slots * step.seconds(), weight * jobs));
  }

  /** Whether departures show only in lumps, because they are not counted and jobs keep arriving. */
  boolean lumpy() {
    return !measured.latest().counters().countsDepartures()
        && Seconds.of(measured.waiting().ageBehind(measured.backlog() - 1, now()))
            < tuning.of(LEVEL_SECONDS) / tuning.of(LUMPY_WEIGHT);
  }

  /** Whether they can't be told at all, since they come in one lump when a batch has left. */
  boolean blind() {
    return lumpy()
        && measured.waiting().clump()
            > Math.max(tuning.of(LEVEL_JOBS), (double) measured.backlog() / 4);
  }

  double bootSeconds() {
    return Seconds.of(measured.bootTime(settings.spawn()));
  }

  double slaSeconds() {
    return Seconds.of(settings.sla().target());
  }

  /** How long until the oldest job is late. */
  double secondsLeft() {
    return slaSeconds() - Seconds.of(measured.oldestAge().orElse(Duration.ZERO));
  }

  /** Whether jobs will be late if the pool goes on at this level. */
  boolean behind(Level level) {
    return measured.waiting().longestWait(level.rate(), now()) > slaSeconds();
  }

  /** How long it takes to resize the pool, measure it and undo the change. */
  double trialSeconds(Level level) {
    return level.jobSeconds() + tuning.of(LEVEL_JOBS) / level.rate() + bootSeconds();
  }

  /** Whether the backlog will last long enough for what a trial shows to be of use. */
  boolean outlastsTrial(Level level) {
    return (double) measured.backlog() / level.rate()
        > tuning.of(TRIALS_OUTLASTED) * trialSeconds(level);
  }

  double slotsOf(int workers) {
    return (double) workers * settings.workers().concurrency();
  }

  double mostSlots() {
    return slotsOf(settings.workers().max());
  }

  /** The nearest pool size that the bounds allow, and at least 1. */
  int workersOf(double slots) {
    return Math.max(
        1, settings.workers().clamp(settings.workers().workersFor((double) Math.round(slots))));
  }
}
