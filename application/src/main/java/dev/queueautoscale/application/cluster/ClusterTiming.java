package dev.queueautoscale.application.cluster;

import static java.time.Duration.ofSeconds;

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
  public static final ClusterTiming DEFAULT =
      new ClusterTiming(
          ofSeconds(15),
          ofSeconds(15),
          ofSeconds(30),
          ofSeconds(30),
          ofSeconds(60),
          ofSeconds(120));

  /** One slow tick must not lose a lease. */
  private static final int SHORTEST_SECONDS = 5;

  public ClusterTiming {
    String tooShort = "must be at least " + SHORTEST_SECONDS;
    new Rules()
        .require(heartbeatTtl.toSeconds() >= SHORTEST_SECONDS, "heartbeat_ttl_seconds", tooShort)
        .require(lease.toSeconds() >= SHORTEST_SECONDS, "leader_lease_seconds", tooShort)
        .require(
            recommendationTtl.compareTo(lease) > 0,
            "recommendation_ttl_seconds",
            "must be longer than leader_lease_seconds, so that the next leader finds the plan")
        .require(summaryTtl.toSeconds() >= SHORTEST_SECONDS, "summary_ttl_seconds", tooShort)
        .notNegative(exclusiveGrace, "exclusive_grace_seconds")
        .notNegative(signalWindow, "signal_window_seconds")
        .enforce();
  }

  /** How long the store keeps an exclusive workload for a holder that has gone silent. */
  public Duration exclusiveHold() {
    return lease.plus(exclusiveGrace);
  }
}
