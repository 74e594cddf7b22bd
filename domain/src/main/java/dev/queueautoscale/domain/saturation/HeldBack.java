package dev.queueautoscale.domain.saturation;

import static java.time.Duration.ofMinutes;

import dev.queueautoscale.domain.decision.Limit;
import dev.queueautoscale.domain.flow.Boots;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.flow.Step;
import dev.queueautoscale.domain.observation.WorkerCounts;
import dev.queueautoscale.domain.settings.WorkerSettings;
import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.OptionalLong;

/**
 * Notices workers that sit idle while jobs wait, as under a framework's concurrency limit. Workers
 * can also be busier than they show, so a pool is only held for as long as that changes nothing.
 *
 * @param seconds how long half the pool has been idle, or since then held
 * @param most the most jobs that ran at once meanwhile
 * @param usual a moving average of those
 * @param doubtedUntil until when the count of running jobs is not believed
 */
public record HeldBack(double seconds, long most, double usual, Instant doubtedUntil) {
  public static final HeldBack NONE = new HeldBack(0, 0, 0, Instant.EPOCH);

  /** Longer than a worker's sleep between polls, or the pause between two jobs. */
  private static final double PATIENCE_SECONDS = 10;

  /** How often one more worker is tried, and how long boots that nobody counts are waited for. */
  private static final double RETRY_SECONDS = 60;

  /** A limit keeps the count this near its peak, which the gaps between short jobs do not. */
  private static final double STEADY = 0.8;

  private static final Duration DOUBT = ofMinutes(5);

  /** A pool that takes longer is cut to its oldest worker, and grows when that takes a job. */
  private static final Duration LONGEST_BOOT = ofMinutes(5);

  public HeldBack next(Measurements measured, WorkerCounts workers, int concurrency) {
    Step step = measured.step();
    OptionalLong inFlight = measured.latest().counters().inFlight();
    HeldBack afresh = new HeldBack(0, 0, 0, doubtedUntil);
    if (inFlight.isEmpty() || !step.saturated() || measured.at().isBefore(doubtedUntil)) {
      return afresh;
    }
    long running = Math.max(inFlight.getAsLong(), (long) workers.busy().orElse(0) * concurrency);
    double weight =
        Math.min(1, step.seconds() / Math.min(PATIENCE_SECONDS, seconds + step.seconds()));
    HeldBack next =
        new HeldBack(
            seconds + step.seconds(),
            Math.max(most, running),
            usual + weight * ((double) running - usual),
            doubtedUntil);
    boolean unshown = next.most == 0 && step.departed() > 0;
    if (unshown || (holds() && (running > most || next.usual < (double) most / 2))) {
      return new HeldBack(0, 0, 0, measured.at().plus(DOUBT));
    }
    long idle = slotsPastBooting(measured, concurrency) - next.most;
    boolean halfIdle =
        idle >= Math.max(concurrency, next.most) && next.usual >= STEADY * (double) next.most;
    return holds() || halfIdle ? next : afresh;
  }

  /** The workers that the running jobs need and one to spare, once none can still be booting. */
  public Optional<Limit> limit(WorkerCounts workers, WorkerSettings pool, Duration boot) {
    if (!holds()) {
      return Optional.empty();
    }
    long retries = (long) (seconds / (RETRY_SECONDS + 2 * Seconds.of(boot)));
    int needed = pool.workersFor((double) most) + 1;
    // A fresh worker shows whether it is only the old ones that take nothing.
    int kept =
        workers.booting().isEmpty() && retries == 0
            ? workers.intended()
            : needed + (int) (retries % 2);
    return Optional.of(new Limit.HeldBack(Math.max(1, kept), most));
  }

  /**
   * A pool that was started from nothing counts as booting until a job moves, which may be never.
   */
  private static long slotsPastBooting(Measurements measured, int concurrency) {
    Boots boots = measured.boots();
    return boots.booting().isEmpty()
            && boots
                .coldSince()
                .filter(since -> measured.at().isAfter(since.plus(LONGEST_BOOT)))
                .isPresent()
        ? (long) boots.workers() * concurrency
        : measured.step().readySlots();
  }

  private boolean holds() {
    return seconds >= PATIENCE_SECONDS;
  }
}
