package dev.queueautoscale.application.platform;

import dev.queueautoscale.domain.time.Seconds;
import java.time.Duration;
import java.util.Optional;

/**
 * The workers of a workload that others run.
 *
 * @param title what people call it
 * @param platform absent if the workers can't even be counted
 * @param name by which the platform knows it
 * @param advised whether we only publish a count, for others to follow
 * @param grace for a platform that can't tell its own
 * @param workerGrace how long a worker that was told to stop lets its jobs run; absent for no limit
 */
public record RemoteFleet(
    String title,
    Optional<Platform> platform,
    String name,
    boolean advised,
    Optional<Duration> grace,
    Optional<Duration> workerGrace) {

  /** What a job of unknown length is taken to need. */
  public static final Duration LONG_JOB = Duration.ofHours(1);

  /** What a stop does to a running job. */
  public String cut(FleetState state) {
    Duration allowance = allowance(state);
    return allowance.isZero()
        ? "may cut a job short at once"
        : "cuts a job short after " + Seconds.text(allowance);
  }

  /** What to set, so that it may shrink at any time. */
  public String remedy(FleetState state) {
    return "set workers.max_job_seconds to the longest that a job takes, and allow that long in "
        + (state.grace().isPresent()
            ? "terminationGracePeriodSeconds"
            : "the platform's grace and fleet.grace_seconds")
        + (workerGrace.isPresent()
            ? ", and in the worker's own shutdown timeout and fleet.worker_grace_seconds"
            : "");
  }

  public RemoteFleet onlyAdvised() {
    return new RemoteFleet(title, platform, name, true, grace, workerGrace);
  }

  /** How long a job may go on once its worker is told to stop; zero if that is unknown. */
  public Duration allowance(FleetState state) {
    Duration platforms = state.grace().or(() -> grace).orElse(Duration.ZERO);
    return workerGrace.filter(own -> own.compareTo(platforms) < 0).orElse(platforms);
  }
}
