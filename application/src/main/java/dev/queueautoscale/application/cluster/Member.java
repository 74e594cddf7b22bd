package dev.queueautoscale.application.cluster;

import dev.queueautoscale.application.plan.Recommendation;
import java.time.Instant;
import java.util.Optional;

/**
 * A live manager, as the leader sees it.
 *
 * @param handedOut what the store answered to that heartbeat, which the manager may be acting on
 */
public record Member(Heartbeat heartbeat, Instant seenAt, Optional<Recommendation> handedOut) {
  public String id() {
    return heartbeat.manager().id();
  }
}
