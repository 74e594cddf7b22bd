package dev.queueautoscale.application.worker;

import dev.queueautoscale.domain.capacity.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/** One worker: its main process and all that it starts. */
public interface WorkerProcess {
  long pid();

  String workload();

  Instant startedAt();

  /** As given to the launcher. */
  String generation();

  /** Absent if the launcher keeps none, or the release that started it did not. */
  default OptionalInt slot() {
    return OptionalInt.empty();
  }

  /** Tells it from any other process that has had, or will have, its pid. */
  default String identity() {
    return pid() + "@" + startedAt().toEpochMilli();
  }

  /** Those of all its processes. */
  default List<Long> pids() {
    return List.of(pid());
  }

  /** The local ports of its TCP connections. Finding them is slow. */
  default Set<Integer> ports() {
    return Set.of();
  }

  /** As of the launcher's last refresh. */
  default ProcessSigns signs() {
    return ProcessSigns.NONE;
  }

  /** False of one that is only counted, as in a dry run, whose stop can harm nothing. */
  default boolean takesJobs() {
    return true;
  }

  /** As configured when it was started. It serves if the workload has since left the config. */
  Optional<Duration> shutdownTimeout();

  /** As of the launcher's last refresh, or the last request to stop. */
  WorkerState state();

  Optional<Resources> usage();

  /** The lines written since the last call. */
  List<String> newOutput();

  /** Asks it to finish its job and exit. However often this is called, it is asked once. */
  void askToStop();

  /** Whether it has been asked to stop, but may take jobs until there is a safe moment for that. */
  default boolean awaitsSafeMoment() {
    return false;
  }

  /** Has it asked to stop at {@code deadline} even if this manager hangs, unless called again. */
  void stopAt(Instant deadline);

  default void advise(StopAdvice advice) {}

  /** Ends its job at once, and the worker too unless the job has a process of its own. */
  default void killJob() {
    kill();
  }

  /** Ends all its processes at once. */
  void kill();

  /** Drops what is kept about a worker that is gone. */
  void forget();
}
