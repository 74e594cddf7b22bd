package dev.queueautoscale.domain.share;

import java.time.Duration;

/** Who goes first when room is short: the higher priority, and then the tighter SLA. */
public record Rank(int priority, Duration sla) implements Comparable<Rank> {
  @Override
  public int compareTo(Rank other) {
    return priority == other.priority
        ? sla.compareTo(other.sla)
        : Integer.compare(other.priority, priority);
  }
}
