package dev.queueautoscale.application.remote;

import static java.time.Duration.ofMinutes;
import static java.time.Duration.ofSeconds;

import dev.queueautoscale.application.platform.RemoteFleet;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/**
 * Judges whether a worker that is stopped in mid-job would be given the time to finish it.
 *
 * @param allowance the shorter of the platform's grace and the worker's own
 * @param waited for how long the fleet has been larger than it need be
 */
record Graces(Duration allowance, JobWatch jobs, Wish wish, Duration waited, Instant now) {
  /** Where the age of running jobs can't be seen, a long one among short ones would never show. */
  private static final Duration LEAST_WHILE_UNSEEN = ofMinutes(5);

  private static final int TIMES_THE_MEAN = 10;
  private static final int TIMES_THE_LONGEST = 3;

  boolean outlastEveryJob() {
    return promised()
        || (outlastUsualJobs()
            && (allowance.compareTo(LEAST_WHILE_UNSEEN) >= 0
                || jobs.showsAges()
                || jobs.allBegunSince(now.minus(usual()))));
  }

  boolean outlastJobsOn(String host) {
    return outlastEveryJob() || (outlastUsualJobs() && jobs.begunSince(now.minus(usual()), host));
  }

  /** The user's word, or a grace that is enough even for a job of unknown length. */
  private boolean promised() {
    return wish.bounds()
        .timeouts()
        .job()
        .map(stated -> covers(stated, jobs.longest()))
        .orElseGet(() -> covers(RemoteFleet.LONG_JOB, farBeyondKnownJobs()));
  }

  /**
   * A job that has run far longer than the others is of unknown length. Such a job is often the
   * last of a burst, so it is first given the time to show.
   */
  private boolean outlastUsualJobs() {
    return wish.bounds().timeouts().job().isEmpty()
        && wish.jobTime().isPresent()
        && covers(ofSeconds(1), farBeyondKnownJobs())
        && (!jobs.showsJobs() || waited.compareTo(usual().plus(JobWatch.SURELY_SEEN)) >= 0)
        && jobs.oldestRunning().compareTo(usual()) <= 0
        && !jobs.anySilent();
  }

  private boolean covers(Duration one, Duration other) {
    return allowance.compareTo(one) >= 0 && allowance.compareTo(other) >= 0;
  }

  private Duration farBeyondKnownJobs() {
    return Collections.max(
        List.of(farBeyondTheMean(), jobs.longest().multipliedBy(TIMES_THE_LONGEST)));
  }

  /** With two ticks to spare, in which a job that has ended may still seem to run. */
  private Duration usual() {
    return farBeyondTheMean().plusSeconds(2);
  }

  private Duration farBeyondTheMean() {
    return wish.jobTime().orElse(Duration.ZERO).multipliedBy(TIMES_THE_MEAN);
  }
}
