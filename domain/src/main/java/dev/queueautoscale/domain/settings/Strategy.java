package dev.queueautoscale.domain.settings;

/** The rules by which a pool can be sized. */
public enum Strategy {
  DEADLINE,
  HYBRID
}
