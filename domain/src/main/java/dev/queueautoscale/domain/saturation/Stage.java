package dev.queueautoscale.domain.saturation;

import static dev.queueautoscale.domain.tuning.Constant.DRAINED_JOBS;
import static dev.queueautoscale.domain.tuning.Constant.DRAINED_SHARE;
import static dev.queueautoscale.domain.tuning.Constant.LEVEL_EXPECTED;
import static dev.queueautoscale.domain.tuning.Constant.LEVEL_JOBS;
import static dev.queueautoscale.domain.tuning.Constant.LEVEL_SECONDS;
import static dev.queueautoscale.domain.tuning.Constant.SAME_SIZE;
import static dev.queueautoscale.domain.tuning.Constant.SETTLED_JOBS;

import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Instant;
import java.util.Optional;

/**
 * One size at which a search holds the pool.
 *
 * @param window what the pool has got through at it, and is not on the curve yet
 * @param windows how many are on it
 * @param seenAt when the window last grew
 */
public record Stage(
    Kind kind, int workers, Instant since, Level window, int windows, Instant seenAt) {
  /** A smaller cut can't be told from chance. */
  private static final double LEAST_CUT = 0.8;

  /** Why it is held there. */
  public enum Kind {
    FEWER,
    SETTLED,
    MORE
  }

  static Stage of(Kind kind, int workers, Instant now) {
    return new Stage(kind, workers, now, Level.NONE, 0, now);
  }

  /** Empty if the minimum leaves no room for it. */
  static Optional<Stage> fewer(double fromSlots, double toSlots, Tick tick) {
    int workers = tick.workersOf(toSlots);
    return tick.slotsOf(workers) < LEAST_CUT * fromSlots
        ? Optional.of(of(Kind.FEWER, workers, tick.now()))
        : Optional.empty();
  }

  /** Empty if the maximum leaves no room for it. */
  static Optional<Stage> more(double fromSlots, double factor, Tick tick) {
    int have = tick.workersOf(fromSlots);
    int workers = tick.workersOf(tick.slotsOf((int) Math.ceil(have * factor)));
    return workers > have ? Optional.of(of(Kind.MORE, workers, tick.now())) : Optional.empty();
  }

  /** Adds the tick if the pool was at this size, and stopped workers' jobs no longer crowd it. */
  Stage with(Tick tick, double jobSeconds) {
    Tuning tuning = tick.tuning();
    double slots = tick.slotsOf(workers);
    boolean drained =
        tick.draining() <= tuning.of(DRAINED_SHARE) * workers
            || Seconds.between(since, tick.now()) > tuning.of(DRAINED_JOBS) * jobSeconds;
    // A first job can show a tick after the boot that it follows.
    boolean booted =
        kind != Kind.MORE
            || Seconds.between(since, tick.now())
                > tick.bootSeconds() + 1.5 * tick.measured().step().seconds();
    return tick.level()
        .filter(
            level ->
                drained
                    && booted
                    && level.slots() < slots + 0.5
                    && level.sameSizeAs(slots, tuning.of(SAME_SIZE)))
        .map(
            level ->
                new Stage(
                    kind,
                    workers,
                    since,
                    window.plus(withDraining(level, tick)),
                    windows,
                    tick.now()))
        .orElse(this);
  }

  /**
   * Whether the window has enough jobs, or has long since had the time for them at the {@code last}
   * rate.
   */
  boolean complete(Level last, Tuning tuning) {
    // A rise that looks like a success is measured as well as the limit that it would overturn.
    boolean careful = kind == Kind.SETTLED || helps(last);
    double enough =
        Math.max(window.slots(), careful ? tuning.of(SETTLED_JOBS) : tuning.of(LEVEL_JOBS));
    double expected = last.rate() * window.seconds();
    return window.seconds() >= tuning.of(LEVEL_SECONDS)
        && Math.max(window.jobs(), expected / tuning.of(LEVEL_EXPECTED)) >= enough;
  }

  /**
   * Whether more workers are on trial, and throughput is nearer to having risen with them than not.
   */
  boolean helps(Level last) {
    return kind == Kind.MORE
        && window.rate() > last.rate() * Math.sqrt(window.slots() / last.slots());
  }

  /**
   * A limit that is only adjusted keeps its age, so that the next try of more workers stays due.
   */
  Stage settled(int limit, Instant now) {
    return new Stage(Kind.SETTLED, limit, kind == Kind.SETTLED ? since : now, Level.NONE, 0, now);
  }

  Stage emptied() {
    return new Stage(kind, workers, since, Level.NONE, windows + 1, seenAt);
  }

  /** How long the pool has stayed away from this size, less the time that it takes to get there. */
  double idleSeconds(Tick tick, Level last) {
    return Seconds.between(seenAt, tick.now()) - 2 * (tick.bootSeconds() + last.jobSeconds());
  }

  /** Workers that a cut has stopped take no job, but theirs still load whatever all jobs share. */
  private Level withDraining(Level level, Tick tick) {
    double more = kind == Kind.FEWER ? 1 + tick.draining() / level.slots() : 1;
    return new Level(level.seconds(), more * level.slotSeconds(), more * level.jobs());
  }
}
