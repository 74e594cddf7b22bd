package dev.queueautoscale.domain.sizing;

import static java.util.Objects.requireNonNull;

import dev.queueautoscale.domain.deadline.DeadlineMemory;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.hybrid.HybridMemory;
import java.util.Optional;

/**
 * All that sizing has learned about one workload: one bounded value. Losing it costs accuracy. Only
 * the strategy in use has a memory.
 */
public record SizingState(
    Measurements measured,
    Optional<HybridMemory> hybrid,
    Optional<DeadlineMemory> deadline,
    SlaState sla) {
  /** A stored history with a part missing is refused whole. */
  public SizingState {
    requireNonNull(measured);
    requireNonNull(sla);
  }

  /** Without the pickup times, which are large and have a store of their own. */
  public SizingState forCheckpoint() {
    return new SizingState(measured.withoutPickups(), hybrid, deadline, sla);
  }
}
