package dev.queueautoscale.application.workload;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a worker is asked to finish its job and exit. It is plain data that is stored with each
 * worker, because the guard that stops workers after a manager's death has no config.
 *
 * @param quiet a first step, for workers that would abort their jobs on the stop signal
 * @param signal sent once to the worker's main process
 * @param stopsHelpers whether what is left in its process group gets the signal too, once the main
 *     process is gone
 */
public record StopPlan(Optional<Quiet> quiet, Signal signal, boolean stopsHelpers) {
  /** One SIGTERM to the main process. */
  public static final StopPlan TERM = new StopPlan(Optional.empty(), Signal.TERM, false);

  /** One that a plugin gets wrong must fail when the config is read. */
  public StopPlan {
    requireNonNull(quiet);
    requireNonNull(signal);
  }

  /**
   * Makes a worker take no more jobs, and holds the stop signal back until its process title shows
   * that it has none. A title needs no queue store, so this works in an outage too.
   *
   * @param title a regular expression for the start of a worker's title
   * @param idleTitle one for the start of the title of a worker that is quiet and has no job
   * @param titleTimeout how long to hold the stop signal back if no process has such a title
   * @param beforeKill how long before the shutdown timeout the stop signal is sent in any case
   */
  public record Quiet(
      Signal signal, String title, String idleTitle, Duration titleTimeout, Duration beforeKill) {
    public Quiet {
      // A wrong pattern must show when the config is read, and not when a worker is to stop.
      Stream.of(signal, titleTimeout, beforeKill).forEach(Objects::requireNonNull);
      List.of(title, idleTitle).forEach(Pattern::compile);
    }
  }
}
