package dev.queueautoscale.sim.comparison;

/** The rules that are compared. */
public enum ScalingRule {
  DEADLINE,
  HYBRID,
  HORIZON_RULE,
  HPA_RULE,
  FIXED_POOL
}
