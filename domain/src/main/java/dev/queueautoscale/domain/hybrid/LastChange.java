package dev.queueautoscale.domain.hybrid;

import dev.queueautoscale.domain.decision.Decision;
import dev.queueautoscale.domain.decision.Limit;
import java.time.Duration;
import java.time.Instant;

/** When and which way the pool last moved. It keeps the pool from flapping. */
public record LastChange(Instant at, boolean up) {

  /** Holds back a change of direction within the cooldown, unless it is an urgent rise. */
  Decision damp(Decision wanted, int workers, Instant now, Duration cooldown, boolean urgent) {
    Duration left = cooldown.minus(Duration.between(at, now));
    boolean reverses = up ? wanted.target() < workers : wanted.target() > workers && !urgent;
    return reverses && left.compareTo(Duration.ZERO) > 0
        ? wanted.limitedBy(new Limit.Cooldown(workers, left))
        : wanted;
  }

  LastChange after(Decision decision, int workers, Instant now) {
    return decision.target() == workers ? this : new LastChange(now, decision.target() > workers);
  }
}
