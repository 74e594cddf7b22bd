package dev.queueautoscale.domain.sizing;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.hybrid.HybridMemory;

/** All that sizing has learned about one workload: one bounded value. Losing it costs accuracy. */
public record History(Measurements measured, HybridMemory hybrid, SlaState sla) {
  /** A stored history with a part missing is refused whole. */
  public History {
    requireNonNull(measured);
    requireNonNull(hybrid);
    requireNonNull(sla);
  }

  /** Without the pickup times, which are large and have a store of their own. */
  public History forCheckpoint() {
    return new History(measured.withoutPickups(), hybrid, sla);
  }
}
