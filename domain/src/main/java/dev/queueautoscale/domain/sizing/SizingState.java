package dev.queueautoscale.domain.sizing;

import dev.queueautoscale.domain.deadline.DeadlineMemory;
import dev.queueautoscale.domain.decision.SlaState;
import dev.queueautoscale.domain.flow.Lag;
import dev.queueautoscale.domain.flow.Measurements;
import dev.queueautoscale.domain.hybrid.HybridMemory;
import dev.queueautoscale.domain.saturation.HeldBack;
import dev.queueautoscale.domain.saturation.UsefulLimit;
import dev.queueautoscale.domain.share.Surges;
import java.util.Optional;

/**
 * All that sizing has learned about one workload: one bounded value. Losing it costs accuracy. Only
 * the strategy in use has a memory. It is never stored as it is, but as a checkpoint.
 */
public record SizingState(
    Measurements measured,
    Lag lag,
    Optional<HybridMemory> hybrid,
    Optional<DeadlineMemory> deadline,
    HeldBack heldBack,
    UsefulLimit limit,
    Surges surges,
    SlaState sla) {
  static SizingState of(Measurements first) {
    return new SizingState(
        first,
        Lag.NONE,
        Optional.empty(),
        Optional.empty(),
        HeldBack.NONE,
        UsefulLimit.NONE,
        Surges.NONE,
        SlaState.UNKNOWN);
  }

  SizingState with(Measurements next) {
    return new SizingState(next, lag, hybrid, deadline, heldBack, limit, surges, sla);
  }

  SizingState with(Lag next) {
    return new SizingState(measured, next, hybrid, deadline, heldBack, limit, surges, sla);
  }

  SizingState with(DeadlineMemory memory) {
    return new SizingState(
        measured, lag, Optional.empty(), Optional.of(memory), heldBack, limit, surges, sla);
  }

  SizingState with(HybridMemory memory) {
    return new SizingState(
        measured, lag, Optional.of(memory), Optional.empty(), heldBack, limit, surges, sla);
  }

  SizingState with(HeldBack idle, UsefulLimit useful, Surges needs) {
    return new SizingState(measured, lag, hybrid, deadline, idle, useful, needs, sla);
  }

  public SizingState with(SlaState next) {
    return new SizingState(measured, lag, hybrid, deadline, heldBack, limit, surges, next);
  }
}
