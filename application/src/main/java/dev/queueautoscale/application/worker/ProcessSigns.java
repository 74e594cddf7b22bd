package dev.queueautoscale.application.worker;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What a worker's processes show of it, without the help of its store.
 *
 * @param titles those that match its stop plan's
 * @param horseStartedAt when the oldest of its work horses began
 * @param horsesEnded changes whenever one has ended
 * @param effort changes whenever any of its processes does anything of note
 * @param suspended whether a main process has been stopped, as by SIGSTOP, and so can't run
 * @param lacksHandler whether the stop signal is known to end it at once
 */
public record ProcessSigns(
    List<String> titles,
    Optional<Instant> horseStartedAt,
    long horsesEnded,
    long effort,
    boolean suspended,
    boolean lacksHandler) {
  public static final ProcessSigns NONE =
      new ProcessSigns(List.of(), Optional.empty(), 0, 0, false, false);
}
