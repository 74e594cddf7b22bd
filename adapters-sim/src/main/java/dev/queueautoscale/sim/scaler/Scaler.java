package dev.queueautoscale.sim.scaler;

/** Something that sizes the pool of a simulated world. */
public interface Scaler {
  /** Called once a second. */
  void tick();
}
