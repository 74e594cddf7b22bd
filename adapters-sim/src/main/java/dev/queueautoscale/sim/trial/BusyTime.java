package dev.queueautoscale.sim.trial;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Optional;

/**
 * The time spent on jobs for each job that was seen, by Little's law. Jobs that pass unseen are in
 * flight all the same, so playing the seen ones at this length gives the whole work.
 */
final class BusyTime {
  private static final int FEWEST_JOBS = 5;
  private static final double SHORTEST_SECONDS = 0.001;

  /** It remembers about a hundred jobs, and at least twenty steps. */
  private static final double KEPT_A_JOB = 0.99;

  private static final double KEPT_A_STEP = 0.95;

  private double busySeconds;
  private double jobs;
  private long finished;

  void see(long inFlight, int seconds, long pickedUp, long pickedUpInAll) {
    double kept = Math.max(KEPT_A_STEP, Math.pow(KEPT_A_JOB, (double) pickedUp));
    busySeconds = kept * busySeconds + (double) inFlight * seconds;
    jobs = kept * jobs + (double) pickedUp;
    finished = Math.max(finished, pickedUpInAll - inFlight);
  }

  Optional<Duration> perJob() {
    return finished < FEWEST_JOBS
        ? Optional.empty()
        : Optional.of(Seconds.duration(Math.max(SHORTEST_SECONDS, busySeconds / jobs)));
  }
}
