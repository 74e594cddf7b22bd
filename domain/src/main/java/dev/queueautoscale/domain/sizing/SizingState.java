package dev.queueautoscale.domain.sizing;

import dev.queueautoscale.domain.deadline.DeadlineMemory;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.hybrid.HybridMemory;
import java.util.Optional;

/**
 * All that sizing has learned about one workload: one bounded value. Losing it costs accuracy. Only
 * the strategy in use has a memory. It is never stored as it is, but as a checkpoint.
 */
public record SizingState(
    Measurements measured,
    Optional<HybridMemory> hybrid,
    Optional<DeadlineMemory> deadline,
    SlaState sla) {
  static SizingState of(Measurements first) {
    return new SizingState(first, Optional.empty(), Optional.empty(), SlaState.UNKNOWN);
  }

  SizingState with(Measurements next) {
    return new SizingState(next, hybrid, deadline, sla);
  }

  SizingState with(DeadlineMemory memory) {
    return new SizingState(measured, Optional.empty(), Optional.of(memory), sla);
  }

  SizingState with(HybridMemory memory) {
    return new SizingState(measured, Optional.of(memory), Optional.empty(), sla);
  }

  public SizingState with(SlaState next) {
    return new SizingState(measured, hybrid, deadline, next);
  }
}
