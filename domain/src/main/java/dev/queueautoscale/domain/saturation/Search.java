package dev.queueautoscale.domain.saturation;

import static dev.queueautoscale.domain.tuning.Constant.BOLD_RISE;
import static dev.queueautoscale.domain.tuning.Constant.FIRST_RETRY;
import static dev.queueautoscale.domain.tuning.Constant.GUESS_HEADROOM;
import static dev.queueautoscale.domain.tuning.Constant.KNEE_HEADROOM;
import static dev.queueautoscale.domain.tuning.Constant.LEVEL_WEIGHT;
import static dev.queueautoscale.domain.tuning.Constant.LONGEST_RETRY;
import static dev.queueautoscale.domain.tuning.Constant.LOWER_ODDS;
import static dev.queueautoscale.domain.tuning.Constant.NEXT_CUT;
import static dev.queueautoscale.domain.tuning.Constant.SLOWED;
import static dev.queueautoscale.domain.tuning.Constant.SMALL_POOL;
import static dev.queueautoscale.domain.tuning.Constant.STRONGER;
import static dev.queueautoscale.domain.tuning.Constant.TRIAL_CUT;
import static dev.queueautoscale.domain.tuning.Constant.TRIAL_RISE;
import static dev.queueautoscale.domain.tuning.Constant.TRIAL_SECONDS;
import static dev.queueautoscale.domain.tuning.Constant.WORTHWHILE_CUT;

import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.time.Seconds;
import dev.queueautoscale.domain.tuning.Tuning;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Measures throughput at one pool size after another. It then holds the pool a little above the
 * knee, where a recovery shows as more jobs finished, and tries more workers now and then.
 *
 * @param found the limit, once there is one
 * @param retried whether more workers have been tried in vain
 */
public record Search(Stage stage, Curve curve, Optional<Limit.Useful> found, boolean retried) {
  /** A limit that the pool has not reached for an hour is of another time. */
  private static final double FORGOTTEN_SECONDS = 3600;

  /** Begins with a cut, if the pool can be cut. The level {@code before} it grew may be none. */
  static Optional<Search> from(Level before, Level top, Tick tick) {
    Tuning tuning = tick.tuning();
    if (top.slots() <= tuning.of(SMALL_POOL)) {
      return Optional.empty();
    }
    List<Level> known =
        before.jobs() > 0 ? List.of(before.atMost(tuning.of(LEVEL_WEIGHT))) : List.of();
    Curve curve = new Curve(known).with(top, tuning);
    double slots = tuning.of(TRIAL_CUT) * top.slots();
    if (curve.levels().size() > 1) {
      slots =
          Math.min(slots, tuning.of(GUESS_HEADROOM) * Math.max(before.slots(), curve.knee(0.5)));
    }
    return Stage.fewer(top.slots(), slots, tick)
        .map(cut -> new Search(cut, curve, Optional.empty(), false));
  }

  static Search restored(Limit.Useful found, Curve curve, Instant at) {
    return new Search(
        Stage.of(Stage.Kind.SETTLED, found.workers(), at), curve, Optional.of(found), false);
  }

  /** The limit, unless later measurements have overturned it. */
  public Optional<Limit.Useful> standing() {
    return found.filter(limit -> stage.kind() != Stage.Kind.MORE || hasKnee(0.5, Tuning.STANDARD));
  }

  Limit limit(Tick tick) {
    int workers = stage.workers();
    return switch (stage.kind()) {
      case FEWER -> new Limit.Trial(workers, tick.workersOf(curve.mostSlots()), found);
      case SETTLED -> found.orElseThrow();
      case MORE -> new Limit.Retrial(workers, found.orElseThrow());
    };
  }

  /** Empty once all the workers that the pool wants may help. */
  Optional<Search> next(Tick tick) {
    Level last = curve.latest();
    Stage measured = stage.with(tick, last.jobSeconds());
    if (stale(tick)) {
      return Stage.more(tick.slotsOf(stage.workers()), tick.tuning().of(BOLD_RISE), tick)
          .map(this::at);
    }
    if (measured.equals(stage)) {
      return unmeasured(tick);
    }
    if (!measured.complete(last, tick.tuning())) {
      return Optional.of(at(measured));
    }
    Level window = measured.window();
    // Once more workers have helped, what still larger pools did is of an earlier time.
    Curve next =
        (measured.helps(last) ? curve.upTo(window.slots()) : curve).with(window, tick.tuning());
    if (next.levels().size() == 1
        && window.jobSeconds() > tick.tuning().of(SLOWED) * last.jobSeconds()) {
      // These are other and slower jobs, with which going up in steps would take far too long.
      return Optional.empty();
    }
    return new Search(measured.emptied(), next, found, retried)
        .move(stronger(window, last, tick), tick);
  }

  /** The job time that its end has shown not to come of crowding. */
  double clearedJobSeconds() {
    return switch (stage.kind()) {
      case FEWER -> curve.longestJobSeconds();
      case SETTLED -> 0;
      case MORE -> curve.latest().jobSeconds();
    };
  }

  /** Whether the pool finishes clearly more jobs than it last did at this size. */
  private boolean stronger(Level window, Level last, Tick tick) {
    double surely = window.jobs() - tick.tuning().of(STRONGER) * Math.sqrt(window.jobs());
    return last.slots() < tick.slotsOf(stage.workers()) + 0.5
        && surely > window.slotSeconds() / last.jobSeconds();
  }

  /** Whether the limit is about to hold back a pool that has not tested it for a while. */
  private boolean stale(Tick tick) {
    return stage.kind() == Stage.Kind.SETTLED
        && tick.wanted() > stage.workers()
        && stage.idleSeconds(tick, curve.latest()) > tick.tuning().of(LONGEST_RETRY);
  }

  /** The backlog is gone, something else sets the pool's size, or its throughput can't be seen. */
  private Optional<Search> unmeasured(Tick tick) {
    double idle = stage.idleSeconds(tick, curve.latest());
    if (stage.kind() == Stage.Kind.MORE && tick.blind()) {
      return Optional.empty();
    }
    if (stage.kind() == Stage.Kind.SETTLED) {
      return idle > FORGOTTEN_SECONDS ? Optional.empty() : Optional.of(this);
    }
    if (idle <= tick.tuning().of(TRIAL_SECONDS) && !tick.blind()) {
      return Optional.of(this);
    }
    return standing().map(limit -> at(Stage.of(Stage.Kind.SETTLED, limit.workers(), tick.now())));
  }

  /** Chooses the next size, after a measurement. */
  private Optional<Search> move(boolean stronger, Tick tick) {
    Tuning tuning = tick.tuning();
    if (!hasKnee(1 - tuning.of(LOWER_ODDS), tuning)) {
      if (stage.kind() == Stage.Kind.FEWER) {
        // In doubt, the cut is measured once more.
        return hasKnee(0.5, tuning) && stage.windows() == 1 ? Optional.of(this) : Optional.empty();
      }
      double rise = stage.kind() == Stage.Kind.MORE ? tuning.of(BOLD_RISE) : tuning.of(TRIAL_RISE);
      return found.flatMap(any -> Stage.more(curve.mostSlots(), rise, tick)).map(this::at);
    }
    Optional<Stage> fewer =
        Stage.fewer(curve.fewestSlots(), tuning.of(NEXT_CUT) * curve.fewestSlots(), tick);
    if (fewer.isPresent() && curve.knee(tuning.of(LOWER_ODDS)) < curve.fewestSlots()) {
      Limit.Useful soFar =
          new Limit.Useful(
              tick.workersOf(curve.enoughSlots(tuning)), tick.workersOf(curve.mostSlots()));
      return Optional.of(
          new Search(
              fewer.get(),
              curve,
              soFar.workers() < soFar.than() ? Optional.of(soFar) : found,
              retried));
    }
    return settle(stronger, tick);
  }

  private Optional<Search> settle(boolean stronger, Tick tick) {
    Tuning tuning = tick.tuning();
    int workers = stage.workers();
    int ideal =
        tick.workersOf(
            Math.ceil(
                tuning.of(KNEE_HEADROOM) * Math.max(curve.knee(0.5), curve.tooFewSlots(tuning))));
    int most = tick.workersOf(curve.mostSlots());
    if (ideal >= most) {
      return Optional.empty();
    }
    if (stage.kind() == Stage.Kind.SETTLED
        && ideal >= workers
        && tick.wanted() > workers
        && retryIsDue(stronger, tick)) {
      return Stage.more(tick.slotsOf(workers), tuning.of(TRIAL_RISE), tick).map(this::at);
    }
    Optional<Limit.Useful> limit = Optional.of(new Limit.Useful(ideal, most));
    return Optional.of(
        new Search(
            stage.settled(ideal, tick.now()),
            curve,
            limit,
            retried || stage.kind() == Stage.Kind.MORE));
  }

  private boolean retryIsDue(boolean stronger, Tick tick) {
    double wait = retried ? tick.tuning().of(LONGEST_RETRY) : tick.tuning().of(FIRST_RETRY);
    boolean timeIsUp = Seconds.between(stage.since(), tick.now()) >= wait;
    return (stronger || (timeIsUp && tick.behind(curve.latest())))
        && tick.outlastsTrial(curve.latest());
  }

  /**
   * Whether, with this probability, the knee lies so far below the largest pool that a limit pays.
   */
  private boolean hasKnee(double probability, Tuning tuning) {
    return curve.levels().size() > 1
        && curve.knee(probability) <= tuning.of(WORTHWHILE_CUT) * curve.mostSlots();
  }

  private Search at(Stage next) {
    return new Search(next, curve, found, retried);
  }
}
