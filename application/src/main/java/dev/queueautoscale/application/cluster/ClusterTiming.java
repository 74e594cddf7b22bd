package dev.queueautoscale.application.cluster;

import static java.time.Duration.ofSeconds;

import dev.queueautoscale.domain.validation.Bounds;
import dev.queueautoscale.domain.validation.Rules;
import java.time.Duration;

/**
 * How long things last in the coordination store without renewal, by the store's clock.
 *
 * @param lease the leader's lease, and that of an exclusive worker
 * @param exclusiveGrace how long a cut-off exclusive worker gets, past its lease, to end its job
 * @param signalWindow how far back the host signal looks
 */
public record ClusterTiming(
    Duration heartbeatTtl,
    Duration lease,
    Duration recommendationTtl,
    Duration summaryTtl,
    Duration exclusiveGrace,
    Duration signalWindow) {
  /** One slow tick must not lose a lease. */
  private static final int SHORTEST = 5;

  public static final Bounds HEARTBEAT_TTL = Bounds.atLeast("heartbeat_ttl_seconds", SHORTEST);
  public static final Bounds LEASE = Bounds.atLeast("leader_lease_seconds", SHORTEST);
  public static final Bounds RECOMMENDATION_TTL =
      Bounds.atLeast("recommendation_ttl_seconds", SHORTEST)
          .withRule(
              "must be longer than leader_lease_seconds, so that the next leader finds the plan");
  public static final Bounds SUMMARY_TTL = Bounds.atLeast("summary_ttl_seconds", SHORTEST);
  public static final Bounds EXCLUSIVE_GRACE = Bounds.atLeast("exclusive_grace_seconds", 0);
  public static final Bounds SIGNAL_WINDOW = Bounds.atLeast("signal_window_seconds", 0);

  public static final ClusterTiming DEFAULT =
      new ClusterTiming(
          ofSeconds(15),
          ofSeconds(15),
          ofSeconds(30),
          ofSeconds(30),
          ofSeconds(60),
          ofSeconds(120));

  public ClusterTiming {
    new Rules()
        .check(HEARTBEAT_TTL, heartbeatTtl)
        .check(LEASE, lease)
        .require(
            recommendationTtl.compareTo(lease) > 0,
            RECOMMENDATION_TTL.key(),
            RECOMMENDATION_TTL.rule())
        .check(SUMMARY_TTL, summaryTtl)
        .check(EXCLUSIVE_GRACE, exclusiveGrace)
        .check(SIGNAL_WINDOW, signalWindow)
        .enforce();
  }

  /** How long the store keeps an exclusive workload for a holder that has gone silent. */
  public Duration exclusiveHold() {
    return lease.plus(exclusiveGrace);
  }
}
