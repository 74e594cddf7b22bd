package dev.queueautoscale.domain.decision;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Optional;

/** How a workload stands against its SLA. */
public enum SlaState {
  UNKNOWN,
  OK,
  /** No job is late yet, but the workers granted will not reach the last one in time. */
  AT_RISK,
  BREACHED;

  /** Trouble ends only well inside the SLA, so that a wait near it is one alarm and not many. */
  private static final double ALL_CLEAR = 0.8;

  /** The state that follows this one. The predicted wait is never less than the oldest age. */
  public SlaState next(Optional<Duration> oldestAge, Duration predictedWait, Duration sla) {
    if (oldestAge.filter(age -> age.compareTo(sla) > 0).isPresent()) {
      return BREACHED;
    }
    if (troubled() && Seconds.of(predictedWait) > ALL_CLEAR * Seconds.of(sla)) {
      return this;
    }
    if (predictedWait.compareTo(sla) > 0) {
      return AT_RISK;
    }
    return oldestAge.isPresent() ? OK : UNKNOWN;
  }

  public boolean troubled() {
    return this == AT_RISK || this == BREACHED;
  }
}
