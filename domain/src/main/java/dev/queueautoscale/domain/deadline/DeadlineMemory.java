package dev.queueautoscale.domain.deadline;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.prewarm.Prewarming;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/**
 * What the deadline strategy carries from one observation to the next.
 *
 * @param queuedAt when a job was last seen to wait for a busy pool
 * @param activeAt when there was last any sign of a job
 */
public record DeadlineMemory(
    RateHistory rates,
    PeakHold held,
    Regret regret,
    Instant queuedAt,
    Instant activeAt,
    Prewarming prewarming,
    Masking masking) {
  /** Long enough to measure the load on a pool that was inherited without a history. */
  private static final Duration INHERITED = ofSeconds(60);

  public static DeadlineMemory startingAt(Instant now, int workers) {
    return new DeadlineMemory(
        RateHistory.NONE,
        new PeakHold(List.of(new PeakHold.Peak(workers, now.plus(INHERITED)))),
        Regret.NONE,
        now,
        Instant.EPOCH,
        Prewarming.NONE,
        Masking.NONE);
  }
}
