package dev.queueautoscale.domain.share;

import java.time.Duration;

/**
 * What one workload asks of the room.
 *
 * @param minimum at most its demand
 * @param hasJobs whether jobs are waiting or running
 * @param surge the workers that its usual surges take
 * @param handover how long one of its workers takes to make way for another workload's
 */
public record Claim(
    String workload,
    Rank rank,
    int minimum,
    int demand,
    boolean hasJobs,
    int surge,
    Duration handover) {
  /** A place that is freed within this share of an SLA is as good as a free one. */
  private static final int SLA_PARTS = 4;

  public Claim {
    minimum = Math.min(minimum, demand);
  }

  /** One with no surges, whose workers make way at once. */
  public Claim(String workload, Rank rank, int minimum, int demand, boolean hasJobs) {
    this(workload, rank, minimum, demand, hasJobs, 0, Duration.ZERO);
  }

  /** With less than this, it has to wait for its turn. */
  public int floor() {
    return Math.max(minimum, wantsTurn() ? 1 : 0);
  }

  public boolean wantsTurn() {
    return hasJobs && demand > 0;
  }

  /** The longest handover that its jobs can wait for. */
  Duration patience() {
    return rank.sla().dividedBy(SLA_PARTS);
  }

  Claim withoutSurge(int newDemand) {
    return new Claim(workload, rank, minimum, newDemand, hasJobs);
  }
}
