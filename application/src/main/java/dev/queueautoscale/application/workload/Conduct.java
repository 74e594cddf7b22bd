package dev.queueautoscale.application.workload;

import java.util.Set;

/**
 * How a kind of worker behaves: how it is stopped, what it shows of its jobs, and how it ends.
 *
 * @param plannedExitCodes those with which it ends by design, and has not crashed
 */
public record Conduct(StopPlan stopPlan, JobSigns signs, Set<Integer> plannedExitCodes) {
  /** It stops on SIGTERM, shows nothing, and has failed unless it exits with 0. */
  public static final Conduct PLAIN = new Conduct(StopPlan.TERM, JobSigns.NONE, Set.of(0));
}
