package dev.queueautoscale.application.worker;

import dev.queueautoscale.domain.capacity.Resources;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** One worker: its main process and all that it starts. */
public interface WorkerProcess {
  long pid();

  String workload();

  Instant startedAt();

  /** As given to the launcher. */
  String generation();

  /** Whether a pid is that of one of its processes. */
  default boolean owns(long process) {
    return process == pid();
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

  /** Has it asked to stop at {@code deadline} even if this manager hangs, unless called again. */
  void stopAt(Instant deadline);

  /** Ends all its processes at once. */
  void kill();

  /** Drops what is kept about a worker that is gone. */
  void forget();
}
