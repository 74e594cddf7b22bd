package dev.queueautoscale.domain.saturation;

import static dev.queueautoscale.domain.tuning.Constant.BLIND_SLOTS;
import static dev.queueautoscale.domain.tuning.Constant.LEVEL_JOBS;
import static dev.queueautoscale.domain.tuning.Constant.LEVEL_SECONDS;
import static dev.queueautoscale.domain.tuning.Constant.SAME_SIZE;
import static dev.queueautoscale.domain.tuning.Constant.SETTLED_JOBS;
import static dev.queueautoscale.domain.tuning.Constant.SLOWER;
import static dev.queueautoscale.domain.tuning.Constant.SMALLER;
import static dev.queueautoscale.domain.tuning.Constant.SUSPECT_JOBS;
import static dev.queueautoscale.domain.tuning.Constant.TOP_JOBS;
import static dev.queueautoscale.domain.tuning.Constant.TRIAL_SECONDS;
import static dev.queueautoscale.domain.tuning.Constant.TRUST_TRIALS;
import static dev.queueautoscale.domain.tuning.Constant.VAIN_GAIN;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Instant;
import java.util.Optional;

/**
 * Looks for a reason to try fewer workers. If jobs are merely slower, that trial makes more of them
 * late. So it waits until the pool is behind, and until either growth has failed or there is still
 * time to undo the cut.
 *
 * @param trustedJobSeconds a job time that is known not to come of crowding; it fades, as it may be
 *     wrong
 * @param suspect the pool at which growth was first seen to slow jobs down
 * @param stillUntil until when the pool should not grow, so that it can be measured
 */
public record Watch(
    Stretches history, double trustedJobSeconds, Optional<Level> suspect, Instant stillUntil) {
  static final Watch NONE = trusting(0);

  /** What to remember, and the search that begins, if one does. */
  record Outcome(Watch watch, Optional<Search> search) {}

  /** Knowing only that jobs of this length don't crowd each other. */
  static Watch trusting(double jobSeconds) {
    return new Watch(Stretches.NONE, jobSeconds, Optional.empty(), Instant.EPOCH);
  }

  Outcome next(Tick tick) {
    if (!tick.measured().step().saturated()) {
      return with(history.broken()).cleared(trustedJobSeconds);
    }
    return tick.level()
        .map(level -> with(history.with(level)).measure(level.slots(), tick))
        .orElseGet(this::carryOn);
  }

  private Outcome measure(double slots, Tick tick) {
    Tuning tuning = tick.tuning();
    double jobs = tuning.of(SUSPECT_JOBS);
    // A glimpse spans any sizes, or a pool that keeps growing would never be seen.
    Optional<Level> glimpse =
        history.latest(jobs, tuning.of(LEVEL_SECONDS), Double.POSITIVE_INFINITY);
    if (glimpse.isEmpty()) {
      return carryOn();
    }
    // New workers finish nothing for a job time, so less than a job a slot understates a pool.
    Optional<Level> round = steady(Math.max(jobs, slots), tuning);
    if (round.filter(all -> history.quickenedSince(all, tuning)).isPresent()) {
      // Jobs have just got much faster, so nothing that was measured before still holds.
      return NONE.carryOn();
    }
    Level now = round.orElse(glimpse.get());
    Stretches.Growth growth = history.growthTo(now, tuning);
    if (growth == Stretches.Growth.HELPED) {
      Level before = history.before(now, tuning);
      boolean shown = before.jobs() >= tuning.of(LEVEL_JOBS);
      return cleared(shown ? Math.min(now.jobSeconds(), before.jobSeconds()) : trustedJobSeconds);
    }
    if (!tick.behind(now)) {
      return cleared(Math.min(trustedJobSeconds, now.mostJobSeconds()));
    }
    if (growth == Stretches.Growth.SLOWED_JOBS) {
      return trusted(now, tuning) ? faded(now, tick) : afterGrowth(now, round.isPresent(), tick);
    }
    // Among many short windows, chance makes some look slower than what is trusted.
    Optional<Level> settled =
        trustedJobSeconds > 0 ? steady(Math.max(tuning.of(SETTLED_JOBS), slots), tuning) : round;
    return settled
        .map(
            level ->
                trusted(level, tuning)
                    ? faded(level, tick)
                    : tryIf(cannotGrow(level, tick), Level.NONE, level, tick))
        .orElseGet(this::carryOn);
  }

  /** Jobs have got slower since the pool grew. It is {@code measured}, or else only glimpsed. */
  private Outcome afterGrowth(Level now, boolean measured, Tick tick) {
    Tuning tuning = tick.tuning();
    Level before = history.before(now, tuning);
    boolean vain = grewInVain(before, now, tuning) && !tick.lumpy();
    boolean failedAgain =
        suspect
            .filter(
                first ->
                    now.slots() >= tuning.of(SMALLER) * first.slots()
                        && now.rate() < tuning.of(SLOWER) * first.rate())
            .isPresent();
    boolean reason = vain ? failedAgain || hasTimeForTrial(now, tick) : failedAgain && measured;
    Optional<Level> first = vain || measured ? Optional.of(suspect.orElse(now)) : suspect;
    if (!measured) {
      Instant until = tick.now().plus(Seconds.duration(now.jobSeconds() + tick.bootSeconds()));
      return new Watch(history, trustedJobSeconds, first, reason ? until : stillUntil).carryOn();
    }
    Watch next = new Watch(history, trustedJobSeconds, first, Instant.EPOCH);
    if (cannotGrow(now, tick)) {
      Optional<Level> surer = steady(Math.max(tuning.of(TOP_JOBS), now.slots()), tuning);
      return next.tryIf(surer.isPresent(), before, surer.orElse(now), tick);
    }
    // A pool that has been held still for a trial gets it.
    return next.tryIf(reason || (vain && tick.now().isBefore(stillUntil)), before, now, tick);
  }

  /** Whether a large pool, of at least twice the size, finishes about as many jobs. */
  private static boolean grewInVain(Level before, Level now, Tuning tuning) {
    double gain = now.rate() / before.rate();
    return now.slots() >= tuning.of(BLIND_SLOTS)
        && Math.max(gain, 1 / gain) <= tuning.of(VAIN_GAIN);
  }

  /**
   * If jobs are merely slower, a trial must not use up the time in which the largest pool would do.
   */
  private static boolean hasTimeForTrial(Level now, Tick tick) {
    double atMost = (double) tick.measured().backlog() * now.jobSeconds() / tick.mostSlots();
    double spare = atMost < tick.secondsLeft() ? tick.secondsLeft() - atMost : tick.secondsLeft();
    return tick.trialSeconds(now) < spare;
  }

  /** Whether the pool is at its maximum, or is large and has stood still while jobs are late. */
  private boolean cannotGrow(Level now, Tick tick) {
    Tuning tuning = tick.tuning();
    boolean late = tick.secondsLeft() < 0;
    if ((double) tick.measured().step().readySlots() >= tick.mostSlots()) {
      return late || !tick.lumpy();
    }
    double seconds = tuning.of(TRIAL_SECONDS) + 2 * tick.bootSeconds();
    return late
        && now.slots() >= tuning.of(BLIND_SLOTS)
        && history.latest(0, seconds, tuning.of(SAME_SIZE)).isPresent();
  }

  private Optional<Level> steady(double jobs, Tuning tuning) {
    return history.latest(jobs, tuning.of(LEVEL_SECONDS), tuning.of(SAME_SIZE));
  }

  private boolean trusted(Level now, Tuning tuning) {
    return now.leastJobSeconds() <= tuning.of(SLOWER) * trustedJobSeconds;
  }

  private Outcome faded(Level now, Tick tick) {
    double memory = tick.tuning().of(TRUST_TRIALS) * tick.trialSeconds(now);
    return cleared(trustedJobSeconds * Math.exp(-tick.measured().step().seconds() / memory));
  }

  private Outcome tryIf(boolean reason, Level before, Level now, Tick tick) {
    return reason && tick.outlastsTrial(now)
        ? new Outcome(this, Search.from(before, now, tick))
        : carryOn();
  }

  private Watch with(Stretches next) {
    return new Watch(next, trustedJobSeconds, suspect, stillUntil);
  }

  private Outcome cleared(double jobSeconds) {
    return new Watch(history, jobSeconds, Optional.empty(), Instant.EPOCH).carryOn();
  }

  private Outcome carryOn() {
    return new Outcome(this, Optional.empty());
  }
}
