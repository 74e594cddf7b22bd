package dev.queueautoscale.application.worker;

import java.time.Instant;
import java.util.OptionalInt;

/** Where a worker is in its life. */
public sealed interface WorkerState {
  /** Booting, idle or working. */
  record Running() implements WorkerState {}

  /** Asked to stop, or left without its main process, and not yet gone. */
  record Draining(Instant since, boolean asked) implements WorkerState {}

  /** None of its processes is left. */
  record Gone(OptionalInt exitCode, boolean asked) implements WorkerState {}
}
