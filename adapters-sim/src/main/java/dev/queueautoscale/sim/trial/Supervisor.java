package dev.queueautoscale.sim.trial;

import java.util.OptionalDouble;

/** Whatever runs the workers during a trial. */
public interface Supervisor {
  /** Whether the summary's workers of this workload are its own, and not imagined ones. */
  boolean counted(String workload);

  OptionalDouble workerMemoryMb(String workload);
}
