package dev.queueautoscale.sim.trial;

/** The jobs a second, the workers that ran, and those that we would have run. */
record Course(Curve arrivals, Curve theirs, Curve ours) {
  Course() {
    this(new Curve(), new Curve(), new Curve());
  }
}
