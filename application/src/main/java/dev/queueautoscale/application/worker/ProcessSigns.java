package dev.queueautoscale.application.worker;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What a worker's processes show of it, without the help of its store.
 *
 * @param present whether the worker itself still runs, and not only its wrappers or helpers
 * @param titles those that match its stop plan's
 * @param horseStartedAt when the oldest of its work horses began
 * @param horsesEnded changes whenever one has ended
 * @param effort changes whenever any of its processes does anything of note; 0 if that can't be
 *     seen
 * @param suspended whether a main process has been stopped, as by SIGSTOP, and so can't run
 * @param lacksHandler whether the stop signal is known to end it at once
 * @param forkAtWork whether one of its lasting forks has a job
 */
public record ProcessSigns(
    boolean present,
    List<String> titles,
    Optional<Instant> horseStartedAt,
    long horsesEnded,
    long effort,
    boolean suspended,
    boolean lacksHandler,
    boolean forkAtWork) {
  public static final ProcessSigns NONE =
      new ProcessSigns(true, List.of(), Optional.empty(), 0, 0, false, false, false);
}
