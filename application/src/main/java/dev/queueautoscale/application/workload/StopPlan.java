package dev.queueautoscale.application.workload;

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
 * @param signal sent once to the worker's main process
 * @param program a regular expression that finds the main process's command line, so that it is
 *     reached behind any script
 * @param quiet a first step, for workers that would abort their jobs on the signal
 * @param horses present for workers that lose a job to a signal that comes just as they take it
 * @param openPop present for workers that leave a blocking pop open as they stop, and drop the job
 *     that it brings: how long that pop lasts
 * @param mayLackHandler whether only the app's own code keeps the signal from ending a job, which
 *     can't be seen from outside
 * @param longPoll present for workers that leave a long poll over HTTP open as they stop, which
 *     then hides the job that it brings: how long that poll usually lasts
 * @param preforks a regular expression that finds the command line of a worker whose forks each
 *     wait on a pipe unless they have a job
 * @param grace present for workers that give their jobs up so long after the signal, and therefore
 *     get it only while they have none
 */
public record StopPlan(
    Signal signal,
    Optional<String> program,
    Optional<Quiet> quiet,
    Optional<Horses> horses,
    Optional<Duration> openPop,
    boolean mayLackHandler,
    Optional<Duration> longPoll,
    Optional<String> preforks,
    Optional<Duration> grace) {
  /** One SIGTERM to the main process. */
  public static final StopPlan TERM =
      new StopPlan(
          Signal.TERM,
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          Optional.empty(),
          false,
          Optional.empty(),
          Optional.empty(),
          Optional.empty());

  /** One that a plugin gets wrong must fail when the config is read. */
  public StopPlan {
    Stream.of(signal, quiet, horses, openPop, longPoll, grace).forEach(Objects::requireNonNull);
    program.ifPresent(Pattern::compile);
    preforks.ifPresent(Pattern::compile);
  }

  /** Whoever names a signal knows that the worker finishes its job on it. */
  public StopPlan by(Signal handled) {
    return new StopPlan(
        handled, program, quiet, horses, openPop, false, longPoll, preforks, Optional.empty());
  }

  public StopPlan to(String commandLine) {
    return new StopPlan(
        signal,
        Optional.of(commandLine),
        quiet,
        horses,
        openPop,
        mayLackHandler,
        longPoll,
        preforks,
        grace);
  }

  public StopPlan after(Quiet step) {
    return new StopPlan(
        signal,
        program,
        Optional.of(step),
        horses,
        openPop,
        mayLackHandler,
        longPoll,
        preforks,
        grace);
  }

  public StopPlan minding(Horses forks) {
    return new StopPlan(
        signal,
        program,
        quiet,
        Optional.of(forks),
        openPop,
        mayLackHandler,
        longPoll,
        preforks,
        grace);
  }

  public StopPlan betweenPops(Duration timeout) {
    return new StopPlan(
        signal,
        program,
        quiet,
        horses,
        Optional.of(timeout),
        mayLackHandler,
        longPoll,
        preforks,
        grace);
  }

  public StopPlan betweenLongPolls(Duration usual) {
    return new StopPlan(
        signal,
        program,
        quiet,
        horses,
        openPop,
        mayLackHandler,
        Optional.of(usual),
        preforks,
        grace);
  }

  public StopPlan preforking(String commandLine) {
    return new StopPlan(
        signal,
        program,
        quiet,
        horses,
        openPop,
        mayLackHandler,
        longPoll,
        Optional.of(commandLine),
        grace);
  }

  public StopPlan whileIdle() {
    return new StopPlan(signal, program, quiet, horses, openPop, true, longPoll, preforks, grace);
  }

  public StopPlan abortingAfter(Duration time) {
    return new StopPlan(
        signal,
        program,
        quiet,
        horses,
        openPop,
        mayLackHandler,
        longPoll,
        preforks,
        Optional.of(time));
  }

  /**
   * Makes a worker take no more jobs, and holds the stop signal back until its process title shows
   * that it has none. A title needs no queue store, so this works in an outage too.
   *
   * @param title a regular expression for the start of a worker's title
   * @param idleTitle one for the start of the title of a worker that is quiet and has no job
   * @param titleTimeout how long to hold the stop signal back if no process has such a title
   * @param beforeKill how long before a kill the stop signal is sent in any case
   */
  public record Quiet(
      Signal signal, String title, String idleTitle, Duration titleTimeout, Duration beforeKill) {
    public Quiet {
      // A wrong pattern must show when the config is read, and not when a worker is to stop.
      Stream.of(signal, titleTimeout, beforeKill).forEach(Objects::requireNonNull);
      List.of(title, idleTitle).forEach(Pattern::compile);
    }
  }

  /**
   * The worker runs each job in a child with a process group of its own, its work horse. Forks in
   * its own group are helpers. The signal is sent while a horse runs, or once the worker is at rest
   * and its helpers have ended.
   *
   * @param pool a regular expression that finds the command line of a parent that runs several such
   *     workers
   */
  public record Horses(String pool) {
    public Horses {
      Pattern.compile(pool);
    }
  }
}
