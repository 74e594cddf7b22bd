package dev.queueautoscale.sim.contest;

/** The rules that are compared. */
public enum Entrant {
  DEADLINE,
  HYBRID,
  HORIZON_RULE,
  HPA_RULE,
  FIXED_POOL
}
